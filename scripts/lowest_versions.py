"""Prints pip constraints that pin each of the bot's dependencies to the lowest version that it declares."""

import re
import sys
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))["project"]
for requirement in project["dependencies"]:
    if not (lowest := re.match(r"([\w.-]+)[>=]=([\w.]+)", requirement)):
        sys.exit(f"{requirement} declares no lowest version: write it as NAME>=VERSION")
    print(f"{lowest[1]}=={lowest[2]}")
