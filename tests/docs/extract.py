"""extract.py PAGE.md OUT.cpp: turns a page's ```cpp blocks into one translation unit.

A block with `int main(` is a whole program, and is compiled as it stands. Any other is the body of
a function that sees the names in prelude.hpp. Errors point at the page's own lines.
"""

import json
import re
import sys
from pathlib import Path

BLOCK = re.compile(r"^ *```(?:cpp|c\+\+)\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
INCLUDE = re.compile(r"^#include .*", re.MULTILINE)


def translation_unit(page: Path) -> str:
    text = page.read_text(encoding="utf-8")
    programs: list[str] = []
    fragments: list[str] = []
    for block in BLOCK.finditer(text):
        line = text.count("\n", 0, block.start(1)) + 1
        code = f"#line {line} {json.dumps(str(page), ensure_ascii=False)}\n{block[1]}"
        if "int main(" in code:
            programs.append(code)
        else:
            fragments += INCLUDE.findall(code)
            body = INCLUDE.sub("", code)
            fragments.append(f"namespace docs {{ static void line_{line}() {{\n{body}}} }}")
    prelude = ['#include "prelude.hpp"'] if fragments else []
    return "\n".join(programs + prelude + fragments) + "\n"


if __name__ == "__main__":
    Path(sys.argv[2]).write_text(translation_unit(Path(sys.argv[1])), encoding="utf-8")
