from pathlib import Path

import pytest

from assets.profile import Profile
from modeling.errors import FactscribeError
from orchestration.environment import versions_of
from orchestration.profiles import builder_for, load_profile, overlaid


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Write a profile in a folder that is not the working directory."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "conf").mkdir()

    def write(text, name="mine.toml", encoding="utf-8"):
        (tmp_path / "conf" / name).write_bytes(text.encode(encoding))
        return f"conf/{name}"

    return write


def test_the_cpu_profile_is_the_defaults():
    assert load_profile("cpu") == Profile()


def test_a_default_is_spelled_as_it_is_when_given():
    """2 equals 2.0, but a fingerprint tells them apart, and a model would be trained twice."""
    assert repr(overlaid(Profile(), {}, "no change")) == repr(Profile())


def test_the_sample_names_files_that_ship():
    sample = load_profile("sample")
    assert [Path(p).is_file() for p in (sample.dump, *sample.dataset)] == [True, True]


@pytest.mark.parametrize("name", ["cpu", "paper"])
def test_a_real_profile_says_where_to_get_its_data(name, monkeypatch):
    with pytest.raises(FactscribeError, match=r"dumps\.wikimedia\.org.*FACTSCRIBE_DUMP"):
        builder_for(name).recipe("gcp_model")
    monkeypatch.setenv("FACTSCRIBE_DUMP", load_profile("sample").dump)
    with pytest.raises(FactscribeError, match=r"FACTSCRIBE_DATASET.*webnlg-dataset"):
        builder_for(name).recipe("gcp_model")


def test_a_users_file_extends_a_shipped_one_key_by_key(write):
    write('extends = "sample"\n[embeddings]\nmargin = 5', "base.toml")
    mine = load_profile(write('extends = "base.toml"\nembeddings.seed = 7'))
    sample = load_profile("sample")
    assert (mine.embeddings.margin, mine.embeddings.seed) == (5.0, 7)
    assert (mine.embeddings.steps, mine.dump) == (sample.embeddings.steps, sample.dump)


def test_paths_are_relative_to_the_file_that_gives_them(write, tmp_path):
    mine = load_profile(
        write('dump = "s3://b/d.xml"\ndataset = "p.jsonl"\ncatalog.types = "t.csv"')
    )
    assert mine.dump == "s3://b/d.xml"
    assert mine.dataset == (str(tmp_path / "conf/p.jsonl"),)
    assert mine.catalog.types == str(tmp_path / "conf/t.csv")


def test_variables_beat_the_file_and_overrides_beat_variables(write, tmp_path, monkeypatch):
    name = write('dump = "file.xml"\ndataset = ["file.jsonl"]')
    monkeypatch.setenv("FACTSCRIBE_DUMP", "variable.xml")
    monkeypatch.setenv("FACTSCRIBE_DATASET", "a.jsonl, s3://bucket/b.csv")
    profile = load_profile(name, {"dump": "override.xml"})
    assert profile.dump == str(tmp_path / "override.xml")
    assert profile.dataset == (str(tmp_path / "a.jsonl"), "s3://bucket/b.csv")


def test_a_dataset_may_have_a_comma_in_its_name(tmp_path, monkeypatch):
    (pairs := tmp_path / "pairs, final.jsonl").touch()
    monkeypatch.setenv("FACTSCRIBE_DATASET", str(pairs))
    assert load_profile("cpu").dataset == (str(pairs),)


def test_a_file_saved_on_windows_reads_the_same(write):
    name = write("[embeddings]\r\nseed = 7\r\n", encoding="utf-8-sig")
    assert load_profile(name).embeddings.seed == 7


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[embeddings]\nmargn = 2", "no setting embeddings.margn; did you mean embeddings.margin"),
        ("[modle]", "no setting modle; did you mean model"),
        ("colour = 1", "no setting colour; choose from dump, dataset"),
        ("cooc.window = '5'", 'cooc.window should be a valid integer, not "5"'),
        ("cooc.window = true", "cooc.window should be a valid integer, not true"),
        ("cooc.window = 0", r"\[cooc\] window must be 1 or more"),
        ("embeddings.margin = inf", "embeddings.margin should be a finite number"),
        ("device = 'gpu'", "device must be auto, cpu, cuda"),
        ("model = 3", "model should be a table"),
        ("[model", "not valid TOML.*line 1|not valid TOML.*end of document"),
        ("extends = 'mine.toml'", "extends itself"),
        ("extends = 'gpu'", "no profile 'gpu' for .* to extend: name cpu, open, paper, sample"),
    ],
)
def test_a_mistake_is_named_in_one_line(write, text, message):
    with pytest.raises(FactscribeError, match=message) as caught:
        load_profile(write(text))
    assert "mine.toml" in str(caught.value)
    assert "\n" not in str(caught.value)


def test_a_users_file_never_moves_a_shipped_profiles_pointers(write):
    assert versions_of(write("", "cpu.toml")).profile != versions_of("cpu").profile


def test_a_home_that_cannot_be_used_is_named(monkeypatch):
    monkeypatch.setenv("FACTSCRIBE_HOME", "s4://bucket")
    with pytest.raises(FactscribeError, match=r"FACTSCRIBE_HOME=s4://bucket: .*s4"):
        versions_of("cpu")


@pytest.mark.parametrize("extends", ["", 'extends = "sample"\n'])
def test_an_empty_start_from_is_not_taken_for_training_from_scratch(write, extends):
    with pytest.raises(FactscribeError, match=r"mine\.toml: model\.start_from is empty"):
        load_profile(write(f'{extends}model.start_from = ""'))


def test_an_empty_start_from_clears_an_inherited_one(write):
    write('model.start_from = "a-model"', "base.toml")
    assert not load_profile(write('extends = "base.toml"\nmodel.start_from = ""')).model.start_from
