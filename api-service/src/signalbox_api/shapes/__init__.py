"""Every reply and webhook, as the type that the code builds. The OpenAPI documents come from these.

A class's docstring, and a string under a field, become their descriptions.
"""
