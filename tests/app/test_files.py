import pytest

from clearbayes.app.handlers import files
from clearbayes.data.read import read_table

TEXT = "id;message;label\n1;win cash now;spam\n2;=see you soon;ham\n3;cash prize;SPAM \n4;lunch at noon;\n"


def test_a_file_is_read_handed_over_adopted_and_exported(open_document, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "PIECE_CHARACTERS", 30)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    (tmp_path / "upload").write_text(TEXT)
    page = open_document()
    opened = page.ask("files.read", path=str(tmp_path / "upload"), name="tickets.csv")
    setup, rows = opened["setup"], [line.split(";") for line in TEXT.splitlines()[1:]]
    assert (setup["title"], setup["label"], opened["rows"], "rows" in setup) == ("tickets", 2, 4, False)
    assert [column["kind"] for column in setup["columns"]] == ["ignore", "text", "category"]
    assert (opened["guesses"]["separator"], opened["guesses"]["header"]) == (";", True)
    assert "written in 2 ways" in opened["notes"][0]
    assert "1 has no label" in opened["summary"]
    assert [page.ask("files.rows", start=start, count=99) for start in (0, 2, 4)] == [rows[:2], rows[2:], []]
    assert page.session.bench.rows == []

    page.ask("files.adopt")
    page.setup = setup
    with pytest.raises(ValueError, match="is empty"):
        page.ask("files.read_text", text="", name="Pasted")
    with pytest.raises(ValueError, match="no longer open"):
        page.ask("files.adopt")
    assert page.session.bench.rows == read_table(page.ask("files.export")).rows() == rows


def test_a_list_of_texts_gets_a_label_column(open_document):
    opened = open_document().ask("files.read_text", text="where is my card\nit has not come", name="Pasted")
    assert [column["name"] for column in opened["setup"]["columns"]] == ["column 1", "label"]
    assert opened["setup"]["label"] == 1


def test_paste(open_document):
    def paste(text):
        pasted = open_document().ask("files.paste", text=text)
        return pasted["cells"], pasted["header"]

    assert paste('text\tlabel\r\n"a\nb"\tx\r\nc\r\n') == ([["text", "label"], ["a\nb", "x"], ["c", ""]], True)
    assert paste("Hello, you") == ([["Hello, you"]], False)
    assert paste("Hello, you\n\nWell, well") == ([["Hello, you"], [""], ["Well, well"]], False)
    assert paste("1,5\n2,5") == ([["1,5"], ["2,5"]], False)
    assert paste("win cash,spam\nsee you,ham") == ([["win cash", "spam"], ["see you", "ham"]], False)
