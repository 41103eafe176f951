"""A small map, as Tiled would save it: 10 x 6 tiles of 32 pixels, so a pixel is 1/16 cm."""

import shutil
import zipfile

from game.content.shipped import ASSETS

TILESET = """<tileset version="1.8" name="set" tilewidth="32" tileheight="32" tilecount="4" columns="2">
 <image source="art/crate.png" width="64" height="64"/>
 <tile id="0" type="road"/>
 <tile id="1" type="cover"><properties>
  <property name="material" value="brick_wall"/><property name="height" value="full"/>
 </properties></tile>
 <tile id="2" type="unit"><properties><property name="profile" value="bike"/></properties></tile>
</tileset>"""

CELLS = ",".join(["1"] * 20 + list("0000000220" * 2) + ["0"] * 20)

MAP = f"""<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" width="10" height="6" tilewidth="32" tileheight="32" infinite="0">
 <properties>
  <property name="title" value="Café"/><property name="turn_limit" type="int" value="3"/>
 </properties>
 <tileset firstgid="1" source="set.tsx"/>
 <layer id="1" name="floor" width="10" height="6"><data encoding="csv">{CELLS}</data></layer>
 <objectgroup id="2" name="things">
  <object id="1" name="Zoë" type="unit" x="32" y="160"><properties>
   <property name="side" value="red"/><property name="profile" value="solo"/>
  </properties><point/></object>
  <object id="2" gid="3" x="96" y="32" width="64" height="32" rotation="90"><properties>
   <property name="side" value="blue"/><property name="speed" type="int" value="40"/>
  </properties></object>
  <object id="3" type="cover" x="160" y="144" width="32" height="32"><properties>
   <property name="material" value="tree"/><property name="height" value="low"/>
  </properties><ellipse/></object>
 </objectgroup>
</map>
"""

HERO = """name = "Heroes"

[[characters]]
name = "Vega"
role = "Solo"
action = "d10"
wits = "d8"
ego = "d6"
hits = 10
sprite = "vega.svg"
"""

SVG = """<svg xmlns="http://www.w3.org/2000/svg" width="100%" viewBox="0 0 40 20">
 <rect width="40" height="20" fill="magenta"/><rect x="30" width="10" height="20" fill="#0f0"/>
</svg>"""


def write_zip(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


def write_map(folder, *changes):
    """Each change is an (old, new) that applies to the map or to its tileset."""
    texts = {"corner.tmx": MAP, "set.tsx": TILESET}
    for old, new in changes:
        assert old in MAP + TILESET
        texts = {name: text.replace(old, new) for name, text in texts.items()}
    (folder / "art").mkdir(parents=True, exist_ok=True)
    shutil.copy(ASSETS / "tilesets" / "props" / "crate.png", folder / "art")
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8", newline="")
    return folder / "corner.tmx"
