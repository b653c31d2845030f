"""Unpacks a zip file without letting it write outside its folder."""

import shutil
import stat
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from cqd.models.download import SetupError

UNPACKED_LIMIT = 500_000_000


def unzip(archive: Path, folder: Path, limit: int = UNPACKED_LIMIT) -> None:
    """Unpack into `folder`, leaving out a top folder that all the files share.

    Refuses links, names that lead elsewhere and more than `limit` bytes, before any write.
    """
    try:
        with zipfile.ZipFile(archive) as bundle:
            members = [member for member in bundle.infolist() if not member.is_dir()]
            if sum(member.file_size for member in members) > limit:
                raise SetupError(f"{archive.name} unpacks to more than {limit} bytes")
            names = [_safe_parts(member) for member in members]
            if len({name[0] for name in names}) == 1 and all(len(name) > 1 for name in names):
                names = [name[1:] for name in names]
            for member, name in zip(members, names, strict=True):
                target = folder.joinpath(*name)
                target.parent.mkdir(parents=True, exist_ok=True)
                with bundle.open(member) as source, target.open("wb") as file:
                    shutil.copyfileobj(source, file)
    except (zipfile.BadZipFile, zlib.error) as error:
        raise SetupError(f"{archive.name} cannot be unpacked: {error}") from error


def _safe_parts(member: zipfile.ZipInfo) -> tuple[str, ...]:
    path = PurePosixPath(member.filename)
    is_link = stat.S_ISLNK(member.external_attr >> 16)
    if is_link or path.is_absolute() or ".." in path.parts or not path.parts:
        raise SetupError(f"the archive holds an unsafe entry, {member.filename!r}")
    return path.parts
