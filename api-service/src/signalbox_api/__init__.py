"""The Signalbox service. Its routes, command and settings are public; its modules are private."""

__version__ = "0.3.0"
__all__: list[str] = []
