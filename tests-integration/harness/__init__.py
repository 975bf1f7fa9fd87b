"""Real processes for tests: the service, Redis servers and a webhook receiver, all on loopback."""

from .processes import free_port, wait_until
from .service import API_KEY, OTHER_KEY, Service

__all__ = ["API_KEY", "OTHER_KEY", "Service", "free_port", "wait_until"]
