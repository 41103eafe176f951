<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="ground" tilewidth="64" tileheight="64" tilecount="51" columns="8">
 <transformations hflip="1" vflip="1" rotate="1" preferuntransformed="0" />
 <image source="ground.png" width="512" height="448" />
 <tile id="0" type="off_road" />
 <tile id="1" type="off_road" />
 <tile id="2" type="off_road" />
 <tile id="3" type="off_road" />
 <tile id="4" type="road" />
 <tile id="5" type="road" />
 <tile id="6" type="road" />
 <tile id="7" type="road" />
 <tile id="10" type="road" />
 <tile id="12" type="road" />
 <tile id="13" type="road" />
 <tile id="14" type="road" />
 <tile id="16" type="road" />
 <tile id="17" type="road" />
 <tile id="18" type="road" />
 <tile id="19" type="road" />
 <tile id="20" type="road" />
 <tile id="21" type="road" />
 <tile id="28" type="off_road" />
 <tile id="29" type="off_road" />
 <tile id="30" type="off_road" />
 <tile id="31" type="off_road" />
 <tile id="32" type="off_road" />
 <tile id="33" type="off_road" />
 <tile id="34" type="cover">
  <properties>
   <property name="height" value="full" />
   <property name="material" value="brick_wall" />
   <property name="roof" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="35" type="cover">
  <properties>
   <property name="height" value="full" />
   <property name="material" value="brick_wall" />
   <property name="roof" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="36" type="cover">
  <properties>
   <property name="height" value="full" />
   <property name="material" value="brick_wall" />
   <property name="roof" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="37" type="cover">
  <properties>
   <property name="height" value="full" />
   <property name="material" value="brick_wall" />
   <property name="roof" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="38" type="cover">
  <properties>
   <property name="height" value="full" />
   <property name="material" value="brick_wall" />
   <property name="roof" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="39" type="cover">
  <properties>
   <property name="height" value="full" />
   <property name="material" value="brick_wall" />
   <property name="roof" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="40" type="cover">
  <properties>
   <property name="height" value="full" />
   <property name="material" value="brick_wall" />
   <property name="roof" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="41" type="cover">
  <properties>
   <property name="height" value="full" />
   <property name="material" value="brick_wall" />
   <property name="roof" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="42" type="cover">
  <properties>
   <property name="height" value="full" />
   <property name="material" value="brick_wall" />
   <property name="roof" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="43" type="sand" />
 <tile id="44" type="debris" />
 <tile id="45" type="sand" />
 <tile id="46" type="debris" />
 <tile id="47" type="off_road" />
 <tile id="48" type="cover">
  <properties>
   <property name="height" value="full" />
   <property name="material" value="brick_wall" />
   <property name="roof" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="49" type="cover">
  <properties>
   <property name="height" value="full" />
   <property name="material" value="brick_wall" />
   <property name="roof" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="50" type="cover">
  <properties>
   <property name="height" value="full" />
   <property name="material" value="brick_wall" />
   <property name="roof" type="bool" value="true" />
  </properties>
 </tile>
 <wangsets>
  <wangset name="Wasteland" type="corner" tile="0">
   <wangcolor name="Wasteland" color="#b8996a" tile="0" probability="1" />
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="1" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="2" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="3" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="Road" type="corner" tile="4">
   <wangcolor name="Road" color="#3d3f45" tile="4" probability="1" />
   <wangtile tileid="4" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="5" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="6" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="7" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="8" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="9" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="10" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="11" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="12" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="13" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="14" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="15" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="16" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="17" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="18" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="19" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="20" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="21" wangid="0,1,0,1,0,1,0,0" />
  </wangset>
  <wangset name="Pavement" type="corner" tile="28">
   <wangcolor name="Pavement" color="#77787b" tile="28" probability="1" />
   <wangtile tileid="28" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="29" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="30" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="31" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="32" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="33" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="47" wangid="0,1,0,1,0,1,0,0" />
  </wangset>
  <wangset name="Roof, tar" type="corner" tile="34">
   <wangcolor name="Roof, tar" color="#565a63" tile="34" probability="1" />
   <wangtile tileid="34" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="35" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="36" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="48" wangid="0,1,0,1,0,1,0,0" />
  </wangset>
  <wangset name="Roof, rust" type="corner" tile="37">
   <wangcolor name="Roof, rust" color="#895240" tile="37" probability="1" />
   <wangtile tileid="37" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="38" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="39" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="49" wangid="0,1,0,1,0,1,0,0" />
  </wangset>
  <wangset name="Roof, teal" type="corner" tile="40">
   <wangcolor name="Roof, teal" color="#3f696b" tile="40" probability="1" />
   <wangtile tileid="40" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="41" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="42" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="50" wangid="0,1,0,1,0,1,0,0" />
  </wangset>
  <wangset name="Dunes" type="corner" tile="43">
   <wangcolor name="Dunes" color="#d8bc85" tile="43" probability="1" />
   <wangtile tileid="43" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="45" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="Rubble" type="corner" tile="44">
   <wangcolor name="Rubble" color="#2b2722" tile="44" probability="1" />
   <wangtile tileid="44" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="46" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
 </wangsets>
</tileset>