"""What the judge's compilers and runtimes took, `check` takes too."""

import os
import re
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest
from sources import check, text_of

from gridgames._check.running import languages, systems
from gridgames._check.running.prepare import prepare

SUPPORT = Path(languages.__file__).with_name("support")
SPARE_HEADER = SUPPORT / "spare/bits/stdc++.h"

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs #! lines and POSIX calls")


def printed(path):
    """What it prints when it is given 7."""
    with prepare(path, 60, None, None, 1) as program:
        attempt = program.run("7\n", threading.Event())
    assert not attempt.fault, attempt
    return attempt.output.strip()


def java_main(says, form="public static void main(String[] args)"):
    return f'{form} {{ System.out.println("{says}"); }}'


def script(folder, name, text):
    (folder / name).write_text(f"#!/bin/sh\n{text}\n")
    (folder / name).chmod(0o755)


def test_the_public_class_is_run_whatever_else_has_a_main(write):
    text = f"""/* public class Old */ package
        a . b; import a.b.Solution.Fish;
        class Fish2 {{ {java_main("helper")} }}
        class Main {{ {java_main("old")} }}
        public class Solution {{
            static class Fish {{}}
            public static void main(String... args) {{
                new Runnable() {{ public void run() {{ System.out.println("right"); }} }}.run();
            }}
        }}"""
    assert printed(write(".java", text=text)) == "right"


def test_with_no_public_class_main_is_run_and_may_be_in_java_8(write):
    text = f"class A {{ {java_main('helper')} }} class Main {{ int _; {java_main('right')} }}"
    assert printed(write(".java", text=text)) == "right"


def test_java_never_guesses_between_two_mains(write):
    with pytest.raises(ValueError, match="Name the one to run Main"):
        printed(write(".java", text=f"class A {{ {java_main(1)} }} class B {{ {java_main(2)} }}"))


def test_a_main_with_no_arguments_runs_from_java_25_on(write, tool):
    path = write(".java", text=f"class A {{ {java_main('new', 'void main()')} }}")
    version = subprocess.check_output([tool("javac"), "-version"], stderr=subprocess.STDOUT)
    if int(re.search(rb"javac (\d+)", version)[1]) >= 25:
        assert printed(path) == "new"
    else:
        with pytest.raises(ValueError, match="has no method public static void main"):
            printed(path)


@posix
@pytest.mark.parametrize(
    ("suffix", "name", "text"),
    [(".java", "javac", f"class A {{ {java_main(7)} }}"), (".js", "node", "console.log(7)")],
)
def test_a_version_managers_script_is_enough(
    write, tool, tmp_path, monkeypatch, suffix, name, text
):
    path = write(suffix, text=text)
    script(tmp_path, name, 'exec "$CHOSEN" "$@"')
    monkeypatch.setenv("CHOSEN", tool(name))
    monkeypatch.setenv("PATH", str(tmp_path))
    assert printed(path) == "7"

    monkeypatch.delenv("CHOSEN")
    with pytest.raises(OSError, match=f"{name} does not work"):
        printed(path)


@pytest.mark.parametrize(
    "code",
    [
        "consteval int seven() { return 7; }",
        "#include <utility>\nusing namespace std; int byte; int seven() throw(int) { return 7; }",
        "#include <algorithm>\nint64_t seven() { return std::get<0>(std::make_tuple(7)); }\n"
        "std::array<int, 1> unused;",
    ],
    ids=["C++20", "C++14", "headers that were pulled in"],
)
def test_any_version_of_cpp_is_taken(write, code):
    if "consteval" in code and not knows_cpp_20():
        pytest.skip("this compiler has no C++20")
    text = f'#include <cstdio>\n{code}\nint main() {{ printf("%d", (int)seven()); }}'
    assert printed(write(".cpp", text=text)) == "7"


def knows_cpp_20():
    command = ["g++", "-std=gnu++20", "-E", "-xc++", os.devnull]
    return subprocess.run(command, capture_output=True).returncode == 0


def test_a_compile_error_is_not_buried_under_those_of_another_version(write):
    text = "int a() throw(int); int b() throw(int); int main() { oops; }"
    with pytest.raises(ValueError, match="oops") as error:
        printed(write(".cpp", text=text))
    assert str(error.value).count("error: ") == 1


def test_old_c_is_taken_and_gets_a_large_stack(write):
    text = """main() {
        volatile char large[64 << 20];
        int at;
        for (at = sizeof large - 1; at > 0; at -= 4096) large[at] = 0;
        scanf("%d", &at);
        printf("%d", later(at));
    }
    later(number) { return number; }"""
    assert printed(write(".c", text=text)) == "7"


@pytest.mark.parametrize(
    "header", ["<bits/stdc++.h>", f'"{SPARE_HEADER.as_posix()}"'], ids=["usual", "spare"]
)
def test_the_header_of_all_headers_is_there_with_any_compiler(write, header):
    text = re.sub("#include .*", "", text_of(".cpp"))
    assert check(write(".cpp", text=f"#include {header}\n{text}"))


@pytest.mark.skipif(sys.platform != "linux", reason="only there can Node's stack be made larger")
def test_javascript_gets_a_large_stack(write):
    text = "const down = n => n && 1 + down(n - 1); console.log(down(200000))"
    assert printed(write(".js", text=text)) == "200000"


def test_javascript_is_told_that_it_runs_on_linux(write, tmp_path, monkeypatch):
    as_mac = "Object.defineProperty(process, 'platform', {value: 'darwin'});"
    (tmp_path / "linux.cjs").write_text(as_mac + (SUPPORT / "linux.cjs").read_text())
    if sys.platform == "linux":
        monkeypatch.setattr(languages, "SUPPORT", tmp_path)
    text = "console.log(process.platform, require('os').platform(), require('os').EOL.length)"
    assert printed(write(".js", text=text)) == "linux linux 1"


@pytest.mark.parametrize(
    ("on_linux", "answer"), [("int seven = 7;", "7"), ("#include <only/on/linux.h>", "8")]
)
def test_c_is_built_as_on_linux_if_it_can_be(write, monkeypatch, on_linux, answer):
    monkeypatch.setattr(systems, "sys", SimpleNamespace(platform="win32"))
    text = f"""#undef __linux__
        #define _WIN32 1
        #if defined(_WIN32) || !defined(__linux__)
        int seven = 8;
        #else
        {on_linux}
        #endif
        int main() {{ printf("%d", seven); }}"""
    assert printed(write(".c", text=text)) == answer


def test_a_file_that_may_be_read_only_off_linux_is_no_verdict(write, monkeypatch):
    monkeypatch.setattr(systems, "sys", SimpleNamespace(platform="win32"))
    path = write(".py", "import sys\nif sys.platform: sys.stdin = open('input.txt')")
    with pytest.raises(ValueError, match="may need no file on a judge"):
        check(path, cases=1)


def test_a_solution_may_have_the_name_of_a_module_that_it_imports(tmp_path):
    (tmp_path / "heapq.py").write_text("import heapq; print(*heapq.nlargest(1, [7]))")
    assert printed(tmp_path / "heapq.py") == "7"
