<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="ground" tilewidth="64" tileheight="64" tilecount="47" columns="8">
 <image source="ground.png" width="512" height="384" />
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
 <wangsets>
  <wangset name="Road" type="corner" tile="-1">
   <wangcolor name="Asphalt" color="#3d3f45" tile="-1" probability="1" />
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
 </wangsets>
</tileset>