<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="props" tilewidth="384" tileheight="256" tilecount="28" columns="0">
 <tile id="0" type="cover">
  <properties>
   <property name="height" value="low" />
   <property name="material" value="steel_door" />
  </properties>
  <image source="props/dumpster.png" width="128" height="64" />
 </tile>
 <tile id="1" type="cover">
  <properties>
   <property name="height" value="low" />
   <property name="material" value="wood_door" />
  </properties>
  <image source="props/crate.png" width="64" height="64" />
 </tile>
 <tile id="2" type="cover">
  <properties>
   <property name="height" value="low" />
   <property name="material" value="concrete_block" />
  </properties>
  <image source="props/barrier.png" width="160" height="32" />
 </tile>
 <tile id="3" type="cover">
  <properties>
   <property name="height" value="low" />
   <property name="material" value="concrete_block" />
  </properties>
  <image source="props/low_wall.png" width="128" height="24" />
 </tile>
 <tile id="4" type="cover">
  <properties>
   <property name="height" value="low" />
   <property name="material" value="steel_door" />
   <property name="round" type="bool" value="true" />
  </properties>
  <image source="props/barrel.png" width="40" height="40" />
 </tile>
 <tile id="5" type="cover">
  <properties>
   <property name="height" value="full" />
   <property name="material" value="data_term" />
  </properties>
  <image source="props/data_term.png" width="48" height="48" />
 </tile>
 <tile id="6" type="cover">
  <properties>
   <property name="height" value="low" />
   <property name="material" value="steel_door" />
  </properties>
  <image source="props/pump.png" width="80" height="40" />
 </tile>
 <tile id="7" type="cover">
  <properties>
   <property name="height" value="low" />
   <property name="material" value="car_body" />
  </properties>
  <image source="props/hulk.png" width="240" height="108" />
 </tile>
 <tile id="8" type="cover">
  <properties>
   <property name="height" value="full" />
   <property name="material" value="steel_door" />
  </properties>
  <image source="props/container.png" width="320" height="112" />
 </tile>
 <tile id="9" type="cover">
  <properties>
   <property name="height" value="low" />
   <property name="material" value="stone_wall" />
   <property name="round" type="bool" value="true" />
  </properties>
  <image source="props/rock.png" width="72" height="72" />
 </tile>
 <tile id="10" type="cover">
  <properties>
   <property name="height" value="full" />
   <property name="material" value="stone_wall" />
   <property name="round" type="bool" value="true" />
  </properties>
  <image source="props/crag.png" width="192" height="192" />
 </tile>
 <tile id="11" type="cover">
  <properties>
   <property name="height" value="full" />
   <property name="material" value="tree" />
   <property name="round" type="bool" value="true" />
  </properties>
  <image source="props/tree.png" width="112" height="112" />
 </tile>
 <tile id="12">
  <image source="props/air_conditioner.png" width="106" height="68" />
 </tile>
 <tile id="13">
  <image source="props/skylight.png" width="128" height="80" />
 </tile>
 <tile id="14">
  <image source="props/water_tank.png" width="116" height="116" />
 </tile>
 <tile id="15">
  <image source="props/manhole.png" width="48" height="48" />
 </tile>
 <tile id="16">
  <image source="props/scrub.png" width="56" height="56" />
 </tile>
 <tile id="17">
  <image source="props/crack.png" width="160" height="80" />
 </tile>
 <tile id="18">
  <image source="props/skid.png" width="384" height="136" />
 </tile>
 <tile id="19">
  <image source="props/litter.png" width="96" height="96" />
 </tile>
 <tile id="20">
  <image source="props/grime.png" width="256" height="256" />
 </tile>
 <tile id="21">
  <image source="props/dust.png" width="256" height="256" />
 </tile>
 <tile id="22">
  <image source="props/glow_pink.png" width="256" height="256" />
 </tile>
 <tile id="23">
  <image source="props/neon_pink.png" width="128" height="16" />
 </tile>
 <tile id="24">
  <image source="props/glow_cyan.png" width="256" height="256" />
 </tile>
 <tile id="25">
  <image source="props/neon_cyan.png" width="128" height="16" />
 </tile>
 <tile id="26">
  <image source="props/glow_amber.png" width="256" height="256" />
 </tile>
 <tile id="27">
  <image source="props/neon_amber.png" width="128" height="16" />
 </tile>
</tileset>