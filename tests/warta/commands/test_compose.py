"""`warta compose`."""

from pathlib import Path

from PIL import ExifTags, Image

from tests.support.art import landscape

CAPTION = "Giveaway! 🎮\n\nTulis jawabanmu."


def test_it_makes_a_post_that_can_be_approved(warta):
    Path("caption.txt").write_text(CAPTION + "\n", "utf-8-sig", newline="\r\n")
    (turned := Image.Exif())[ExifTags.Base.Orientation] = 6
    landscape(1350, 1080).save("phone.jpg", exif=turned)
    landscape(1600, 400).convert("CMYK").save("print.jpg")
    done = warta("compose", "caption.txt", "--image", "phone.jpg", "--image", "print.jpg")
    assert "Slide 1" not in done.stderr and "Slide 2" in done.stderr and "CMYK" in done.stderr
    [draft] = warta.json("drafts")
    assert (draft["state"], draft["caption_x"], draft["caption_ig"]) == ("ready", CAPTION, CAPTION)
    assert [Image.open(path).size for path in draft["image_paths"]] == [(1080, 1350)] * 2
    sent = warta.json("approve", draft["id"], "--revision", draft["revision"])
    assert [each["state"] for each in sent["deliveries"]] == ["outbox"] * 2


def test_bad_input_is_named_and_leaves_no_draft(warta):
    Path("good.txt").write_text(CAPTION, "utf-8")
    Path("empty.txt").write_text(" \n", "utf-8-sig")
    Path("wide.txt").write_text("Halo", "utf-16-le")
    for arguments, cause in [
        (["empty.txt"], "empty.txt is empty"),
        (["wide.txt"], "wide.txt is not UTF-8"),
        (["good.txt", "--image", "good.txt"], "good.txt: The file is damaged"),
    ]:
        done = warta("compose", *arguments)
        assert done.returncode == 1 and cause in done.stderr
    assert warta.json("drafts") == []
    assert warta.json("compose", "good.txt")["image_path"] is None
