import errno
import os

import pytest

from codenames.datafiles.writing import write_whole

resource = pytest.importorskip("resource")


def test_a_full_disk_leaves_the_earlier_file_and_no_new_one(tmp_path):
    (tmp_path / "old.csv").write_text("earlier")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4, limits[1]))
    try:
        for name in ("old.csv", "new.csv"):
            with pytest.raises(OSError, match=name) as refusal:
                write_whole(tmp_path / name, "more than fits")
            assert refusal.value.errno == errno.EFBIG
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old.csv": "earlier"}


def test_links_permissions_and_pipes_are_kept(tmp_path):
    private, link = tmp_path / "private.csv", tmp_path / "link.csv"
    private.touch(0o600)
    link.symlink_to(private)
    write_whole(link, "é")
    assert (private.read_bytes(), private.stat().st_mode & 0o777) == ("é".encode(), 0o600)
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_whole(pipe, "seal")
        assert reader.read() == b"seal"
