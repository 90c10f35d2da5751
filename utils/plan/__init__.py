"""What configure.py is made of: finding the tools, and collecting the edges of the build."""

from utils.plan.edges import ROOT, VERSION, Plan
from utils.plan.tools import ConfigureError

__all__ = ["ROOT", "VERSION", "ConfigureError", "Plan"]
