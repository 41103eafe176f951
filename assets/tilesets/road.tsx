<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="road" tilewidth="704" tileheight="768" tilecount="15" columns="0">
 <tile id="0">
  <image source="road/verge.png" width="128" height="144" />
 </tile>
 <tile id="1">
  <image source="road/centre_dash.png" width="72" height="12" />
 </tile>
 <tile id="2">
  <image source="road/lane_dash.png" width="56" height="12" />
 </tile>
 <tile id="3" type="cover">
  <properties>
   <property name="height" value="low" />
   <property name="material" value="concrete_block" />
  </properties>
  <image source="road/guard_rail.png" width="128" height="16" />
 </tile>
 <tile id="4" type="cover">
  <properties>
   <property name="height" value="low" />
   <property name="material" value="stone_wall" />
  </properties>
  <image source="road/girder.png" width="256" height="40" />
 </tile>
 <tile id="5">
  <image source="road/deck_joint.png" width="128" height="16" />
 </tile>
 <tile id="6">
  <image source="road/cross_arm.png" width="80" height="36" />
 </tile>
 <tile id="7" type="cover">
  <properties>
   <property name="height" value="full" />
   <property name="material" value="wood_door" />
  </properties>
  <image source="road/billboard.png" width="320" height="60" />
 </tile>
 <tile id="8" type="cover">
  <properties>
   <property name="height" value="low" />
   <property name="material" value="sheetrock" />
  </properties>
  <image source="road/bend_sign.png" width="96" height="24" />
 </tile>
 <tile id="9" type="cover">
  <properties>
   <property name="height" value="low" />
   <property name="material" value="engine_block" />
  </properties>
  <image source="road/bulldozer.png" width="224" height="112" />
 </tile>
 <tile id="10">
  <image source="road/cactus.png" width="64" height="64" />
 </tile>
 <tile id="11">
  <image source="road/stones.png" width="160" height="160" />
 </tile>
 <tile id="12" type="cover">
  <properties>
   <property name="height" value="full" />
   <property name="material" value="stone_wall" />
   <property name="round" type="bool" value="true" />
  </properties>
  <image source="road/butte.png" width="448" height="448" />
 </tile>
 <tile id="13">
  <image source="road/dune.png" width="512" height="512" />
 </tile>
 <tile id="14">
  <image source="road/river_bed.png" width="704" height="768" />
 </tile>
</tileset>