"""Routes, request schemas, limits, replies and the OpenAPI document."""
