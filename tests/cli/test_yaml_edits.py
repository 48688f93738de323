import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from rasa_mvdb.cli.yaml_edits import YamlFile
from rasa_mvdb.errors import MvdbError

WORDS = st.text("ab#: -'\"中", max_size=5)
BLOCKS = st.lists(st.fixed_dictionaries({"name": WORDS}, optional={"n": st.integers()}), max_size=4)


def opened(folder, text):
    (folder / "file.yml").write_text(text)
    return YamlFile(folder / "file.yml")


def test_only_the_lines_concerned_change(tmp_path):
    file = opened(
        tmp_path,
        "# top\na:\n    -   name: x   # why\n\n    # about y\n"
        "    -   name: y\n        on: Yes\nb: 'q'",
    )
    file.values["a"][0]["n"] = 1
    file.values["a"][1:] = [{"name": "z"}]
    assert file.edited() == (
        "# top\na:\n    -   name: x   # why\n        n: 1\n\n    # about y\n"
        "    # -   name: y\n    #     on: Yes\n    - name: z\nb: 'q'\n"
    )


@given(BLOCKS, BLOCKS, st.sampled_from([False, True, None]), st.sampled_from([2, 4]))
def test_any_list_can_become_any_other(tmp_path_factory, old, new, flow, indent):
    old = [{"name": block["name"]} for block in old]
    text = yaml.safe_dump({"a": old, "z": 1}, default_flow_style=flow, indent=indent)
    file = opened(tmp_path_factory.getbasetemp(), f"# kept\n{text}")
    file.values["a"] = new
    assert yaml.safe_load(file.edited()) == {"a": new, "z": 1}
    assert file.edited().startswith("# kept\n")


def test_an_edit_that_an_anchor_would_spread_is_refused(tmp_path):
    file = opened(tmp_path, "a: &same\n  x: 1\nb: *same\n")
    file.values["a"] = {"x": 2}
    with pytest.raises(MvdbError, match="Write out its anchors"):
        file.edited()


def test_bad_yaml_is_named_by_file_and_line(tmp_path):
    with pytest.raises(MvdbError, match=r"file\.yml.*line 2"):
        opened(tmp_path, "a: 1\n b: 2\n")
