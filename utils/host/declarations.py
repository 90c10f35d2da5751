"""Write the host library's public header, and the list from which host/ defines it. Usage: declarations HEADER LIST"""

import sys
from pathlib import Path

from utils.host.forms import IN_LIBRARY, Form, forms_of
from utils.plan import ROOT

TEMPLATE = ROOT / "host/clcspv-math.h.in"


def declarations(form: Form) -> str:
    scalar = f"{form.result} clc_{form.name}({form.parameters});\n"
    return scalar + f"void clc_{form.name}_array({form.array_parameters});\n"


def overload(form: Form) -> str:
    head = f"template <int = 0> inline {form.result} clc_{form.builtin.source}({form.parameters})"
    return f"{head} {{ return clc_{form.name}({form.arguments}); }}\n"


def list_item(form: Form) -> str:
    scalar = f"({form.parameters}), ({form.arguments})"
    array = f"({form.array_parameters}), (count, {form.arguments}, result), ({form.elements})"
    return f"FUNCTION(clc_{form.name}, {form.result}, {scalar}, {array})\n"


if __name__ == "__main__":
    forms = forms_of(IN_LIBRARY)
    text = TEMPLATE.read_text().replace("@DECLARATIONS@\n", "".join(map(declarations, forms)))
    overloads = "".join(overload(form) for form in forms if form.real == "float")
    Path(sys.argv[1]).write_text(text.replace("@OVERLOADS@\n", overloads))
    Path(sys.argv[2]).write_text("".join(map(list_item, forms)))
