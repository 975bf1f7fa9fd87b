"""Clients that public generators make from a ruleset's OpenAPI document."""
