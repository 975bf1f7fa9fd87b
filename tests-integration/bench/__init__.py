"""Benchmarks of the service: real gunicorn, real Redis with `appendfsync always`, loopback."""
