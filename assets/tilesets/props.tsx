<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="props" tilewidth="640" tileheight="640" tilecount="64" columns="0">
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
   <property name="blast" value="4d6" />
   <property name="blast_m" type="int" value="4" />
   <property name="explodes" type="bool" value="true" />
   <property name="height" value="low" />
   <property name="label" value="Barrel" />
   <property name="material" value="fuel_drum" />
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
   <property name="blast" value="6d6" />
   <property name="blast_m" type="int" value="6" />
   <property name="explodes" type="bool" value="true" />
   <property name="height" value="low" />
   <property name="hits" type="int" value="5" />
   <property name="label" value="Pump" />
   <property name="material" value="fuel_drum" />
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
   <property name="breaks" value="no" />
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
 <tile id="12" type="cover">
  <properties>
   <property name="height" value="low" />
   <property name="material" value="car_body" />
  </properties>
  <image source="props/air_conditioner.png" width="98" height="60" />
 </tile>
 <tile id="13">
  <image source="props/skylight.png" width="124" height="76" />
 </tile>
 <tile id="14" type="cover">
  <properties>
   <property name="height" value="full" />
   <property name="material" value="heavy_wood_door" />
   <property name="round" type="bool" value="true" />
  </properties>
  <image source="props/water_tank.png" width="104" height="104" />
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
  <properties>
   <property name="lamp" type="bool" value="true" />
  </properties>
  <image source="props/glow_pink.png" width="256" height="256" />
 </tile>
 <tile id="23">
  <image source="props/neon_pink.png" width="128" height="16" />
 </tile>
 <tile id="24">
  <properties>
   <property name="lamp" type="bool" value="true" />
  </properties>
  <image source="props/glow_cyan.png" width="256" height="256" />
 </tile>
 <tile id="25">
  <image source="props/neon_cyan.png" width="128" height="16" />
 </tile>
 <tile id="26">
  <properties>
   <property name="lamp" type="bool" value="true" />
  </properties>
  <image source="props/glow_amber.png" width="256" height="256" />
 </tile>
 <tile id="27">
  <image source="props/neon_amber.png" width="128" height="16" />
 </tile>
 <tile id="28" type="cover">
  <properties>
   <property name="height" value="full" />
   <property name="material" value="sheetrock" />
  </properties>
  <image source="props/sheetrock.png" width="128" height="14" />
 </tile>
 <tile id="29" type="cover">
  <properties>
   <property name="height" value="full" />
   <property name="material" value="concrete_block" />
  </properties>
  <image source="props/block_wall.png" width="128" height="22" />
 </tile>
 <tile id="30" type="cover">
  <properties>
   <property name="height" value="full" />
   <property name="material" value="brick_wall" />
  </properties>
  <image source="props/brick_wall.png" width="128" height="24" />
 </tile>
 <tile id="31" type="cover">
  <properties>
   <property name="height" value="full" />
   <property name="material" value="stone_wall" />
  </properties>
  <image source="props/stone_wall.png" width="128" height="30" />
 </tile>
 <tile id="32" type="door">
  <properties>
   <property name="material" value="wood_door" />
  </properties>
  <image source="props/wood_door.png" width="96" height="16" />
 </tile>
 <tile id="33" type="door">
  <properties>
   <property name="material" value="heavy_wood_door" />
  </properties>
  <image source="props/heavy_wood_door.png" width="96" height="16" />
 </tile>
 <tile id="34" type="door">
  <properties>
   <property name="material" value="steel_door" />
  </properties>
  <image source="props/steel_door.png" width="96" height="16" />
 </tile>
 <tile id="35" type="ladder">
  <image source="props/ladder.png" width="64" height="40" />
 </tile>
 <tile id="36" type="stairs">
  <image source="props/stairs.png" width="112" height="64" />
 </tile>
 <tile id="37" type="cover">
  <properties>
   <property name="height" value="low" />
   <property name="material" value="wood_door" />
  </properties>
  <image source="props/stall_red.png" width="128" height="64" />
 </tile>
 <tile id="38" type="cover">
  <properties>
   <property name="height" value="low" />
   <property name="material" value="wood_door" />
  </properties>
  <image source="props/stall_green.png" width="128" height="64" />
 </tile>
 <tile id="39" type="cover">
  <properties>
   <property name="height" value="low" />
   <property name="material" value="wood_door" />
  </properties>
  <image source="props/stall_violet.png" width="128" height="64" />
 </tile>
 <tile id="40" type="cover">
  <properties>
   <property name="height" value="full" />
   <property name="material" value="concrete_pole" />
   <property name="round" type="bool" value="true" />
  </properties>
  <image source="props/pole.png" width="28" height="28" />
 </tile>
 <tile id="41" type="cover">
  <properties>
   <property name="height" value="low" />
   <property name="material" value="engine_block" />
  </properties>
  <image source="props/engine.png" width="64" height="48" />
 </tile>
 <tile id="42" type="cover">
  <properties>
   <property name="height" value="low" />
   <property name="material" value="armoured_car_body" />
  </properties>
  <image source="props/armoured_van.png" width="256" height="112" />
 </tile>
 <tile id="43" type="cover">
  <properties>
   <property name="height" value="low" />
   <property name="material" value="heavy_wood_door" />
  </properties>
  <image source="props/desk.png" width="96" height="48" />
 </tile>
 <tile id="44" type="hazard">
  <properties>
   <property name="kind" value="oil" />
  </properties>
  <image source="props/hazard_oil.png" width="128" height="128" />
 </tile>
 <tile id="45" type="hazard">
  <properties>
   <property name="kind" value="smoke" />
   <property name="round" type="bool" value="true" />
  </properties>
  <image source="props/hazard_smoke.png" width="128" height="128" />
 </tile>
 <tile id="46" type="hazard">
  <properties>
   <property name="kind" value="spikes" />
  </properties>
  <image source="props/hazard_spikes.png" width="128" height="128" />
 </tile>
 <tile id="47" type="hazard">
  <properties>
   <property name="kind" value="mines" />
  </properties>
  <image source="props/hazard_mines.png" width="128" height="128" />
 </tile>
 <tile id="48" type="hazard">
  <properties>
   <property name="kind" value="sand" />
   <property name="round" type="bool" value="true" />
  </properties>
  <image source="props/hazard_sand.png" width="128" height="128" />
 </tile>
 <tile id="49" type="hazard">
  <properties>
   <property name="kind" value="debris" />
  </properties>
  <image source="props/hazard_debris.png" width="128" height="128" />
 </tile>
 <tile id="50" type="hazard">
  <properties>
   <property name="kind" value="wire" />
  </properties>
  <image source="props/hazard_wire.png" width="256" height="16" />
 </tile>
 <tile id="51" type="cover">
  <properties>
   <property name="height" value="low" />
   <property name="material" value="fence" />
  </properties>
  <image source="props/wooden_fence.png" width="128" height="16" />
 </tile>
 <tile id="52" type="cover">
  <properties>
   <property name="height" value="low" />
   <property name="material" value="chain_link" />
  </properties>
  <image source="props/chain_link_fence.png" width="128" height="14" />
 </tile>
 <tile id="53" type="cover">
  <properties>
   <property name="blast" value="5d6" />
   <property name="blast_m" type="int" value="5" />
   <property name="explodes" type="bool" value="true" />
   <property name="height" value="low" />
   <property name="label" value="Fuel barrel" />
   <property name="material" value="fuel_drum" />
   <property name="round" type="bool" value="true" />
  </properties>
  <image source="props/fuel_barrel.png" width="44" height="44" />
 </tile>
 <tile id="54" type="cover">
  <properties>
   <property name="blast" value="8d6" />
   <property name="blast_m" type="int" value="12" />
   <property name="explodes" type="bool" value="true" />
   <property name="height" value="full" />
   <property name="hits" type="int" value="20" />
   <property name="label" value="Tanker" />
   <property name="material" value="fuel_drum" />
  </properties>
  <image source="props/tanker.png" width="416" height="112" />
 </tile>
 <tile id="55">
  <image source="props/cone.png" width="28" height="28" />
 </tile>
 <tile id="56">
  <image source="props/rubble.png" width="128" height="96" />
 </tile>
 <tile id="57" type="cover">
  <properties>
   <property name="height" value="low" />
   <property name="material" value="heavy_wood_door" />
  </properties>
  <image source="props/tyre_wall.png" width="160" height="40" />
 </tile>
 <tile id="58" type="cover">
  <properties>
   <property name="breaks" value="no" />
   <property name="height" value="full" />
   <property name="material" value="concrete_block" />
  </properties>
  <image source="props/grandstand.png" width="512" height="160" />
 </tile>
 <tile id="59" type="cover">
  <properties>
   <property name="height" value="full" />
   <property name="material" value="stone_wall" />
   <property name="round" type="bool" value="true" />
  </properties>
  <image source="props/mesa.png" width="640" height="640" />
 </tile>
 <tile id="60">
  <image source="props/track_kerb.png" width="128" height="80" />
 </tile>
 <tile id="61">
  <image source="props/chequers.png" width="128" height="128" />
 </tile>
 <tile id="62">
  <image source="props/chevrons.png" width="140" height="128" />
 </tile>
 <tile id="63">
  <image source="props/painted_line.png" width="128" height="16" />
 </tile>
</tileset>