import pytest
from sources import LANGUAGES, text_of


@pytest.fixture
def write(tmp_path, tool):
    """Saves a right solution under an awkward name, with a line of its own at the start."""

    def save(suffix, line="", encoding="utf-8", text=None):
        name, compiler, _ = LANGUAGES[suffix]
        if compiler:
            tool(compiler)
        text = text or text_of(suffix)
        path = tmp_path / "내 풀이 [1]" / f"-상어 (최종){suffix}"
        path.parent.mkdir(exist_ok=True)
        text = text.replace("// START" if name else "# START", line)
        path.write_text(text, encoding, newline="\r\n")
        return path

    return save
