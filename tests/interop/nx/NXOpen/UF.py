"""The names a journal may use from NXOpen.UF."""

from ._queries import UFSession

__all__ = ["UFSession"]
