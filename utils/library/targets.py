"""Read targets/NAME/target.ini. A target starts from its `base`, if it has one, and changes its native list."""

import configparser
from dataclasses import dataclass
from pathlib import Path

from utils.plan import ROOT, ConfigureError

PROPERTIES = (
    *("fma", "subnormals", "flush_on_request", "exact_division", "exact_sqrt", "int64", "fp64"),
    *("latency_bound", "skips_loops"),
)
"""What library code may assume of the device. Target.macros says how the code learns of it."""
KEYS = ("description", "base", "same_bits_as", "vectors", "native", "internal", "software", *PROPERTIES)


@dataclass(frozen=True)
class Target:
    name: str
    values: dict[str, str]
    folders: tuple[Path, ...]
    """Its own folder last, after those of its bases."""

    def has(self, name: str) -> bool:
        return self.values[name] == "yes"

    @property
    def widens(self) -> bool:
        return self.values["vectors"] == "wide"

    @property
    def same_bits_as(self) -> str | None:
        return self.values.get("same_bits_as") or None

    def macros(self) -> dict[str, bool]:
        """CLC_NAME may choose among formulas, and CLC_HAS_NAME only among ways to one exactly defined result."""
        formulas = read_target(self.same_bits_as) if self.same_bits_as else self
        own = {f"CLC_HAS_{name.upper()}": self.has(name) for name in PROPERTIES}
        own["CLC_WIDE_VECTORS"] = self.widens
        return {f"CLC_{name.upper()}": formulas.has(name) for name in PROPERTIES} | own

    def keeps_native(self, instruction: str, type_name: str) -> bool:
        return self.lists("native", instruction, type_name)

    def may_use(self, instruction: str, type_name: str) -> bool:
        """Whether the instruction stays the device's in the library's own code."""
        return self.keeps_native(instruction, type_name) or self.lists("internal", instruction, type_name)

    def lists(self, key: str, instruction: str, type_name: str) -> bool:
        items = (item.partition(":") for item in self.values.get(key, "").split())
        return any(name == instruction and (not types or type_name in types.split(",")) for name, _, types in items)


def overlay_types(file: str) -> tuple[str, ...]:
    """What `real` is in each compilation of an overlay's file."""
    if file.endswith("-real.cl"):
        return ("float", "double")
    return ("double",) if file.endswith("-double.cl") else ("float",)


def read_target(name: str, heirs: tuple[str, ...] = ()) -> Target:
    path = ROOT / "targets" / name / "target.ini"
    if name in heirs:
        raise ConfigureError(f"{path}: the target is its own base")
    parser = configparser.ConfigParser(interpolation=None)
    try:
        parser.read_string(path.read_text(), str(path))
        own = {key: " ".join(value.split()) for key, value in parser.items("target")}
    except configparser.Error as error:
        raise ConfigureError(f"{path}: {error}") from error
    for key, value in own.items():
        if key not in KEYS:
            raise ConfigureError(f"{path}: {key} is no key of a target: there are {', '.join(KEYS)}")
        if key in PROPERTIES and value not in ("yes", "no"):
            raise ConfigureError(f"{path}: {key} is yes or no, not {value}")
        if key in ("base", "same_bits_as") and not (ROOT / "targets" / value / "target.ini").exists():
            raise ConfigureError(f"{path}: {key} names {value}, which is no target")

    base = Target("", {"vectors": "wide", "native": "", **dict.fromkeys(PROPERTIES, "no")}, ())
    if "base" in own:
        base = read_target(own.pop("base"), (*heirs, name))
    inherited, dropped = base.values["native"].split(), own.pop("software", "").split()
    for item in (item for item in dropped if item not in inherited):
        raise ConfigureError(f"{path}: software names {item}, which is not on the base's native list")
    native = " ".join([*(item for item in inherited if item not in dropped), *own.get("native", "").split()])
    return Target(name, {**base.values, **own, "native": native}, (*base.folders, path.parent))


def read_targets() -> list[Target]:
    return [read_target(path.parent.name) for path in sorted(ROOT.glob("targets/*/target.ini"))]
