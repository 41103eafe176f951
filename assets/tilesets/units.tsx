<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="units" tilewidth="269" tileheight="128" tilecount="13" columns="0">
 <tile id="0" type="unit">
  <properties>
   <property name="profile" value="interceptor" />
  </properties>
  <image source="units/interceptor.png" width="269" height="128" />
 </tile>
 <tile id="1" type="unit">
  <properties>
   <property name="profile" value="renegade" />
  </properties>
  <image source="units/renegade.png" width="269" height="128" />
 </tile>
 <tile id="2" type="unit">
  <properties>
   <property name="profile" value="bike" />
  </properties>
  <image source="units/bike.png" width="141" height="64" />
 </tile>
 <tile id="3" type="unit">
  <properties>
   <property name="profile" value="solo" />
  </properties>
  <image source="units/solo.png" width="83" height="83" />
 </tile>
 <tile id="4" type="unit">
  <properties>
   <property name="profile" value="enforcer" />
  </properties>
  <image source="units/enforcer.png" width="83" height="83" />
 </tile>
 <tile id="5" type="unit">
  <properties>
   <property name="profile" value="agent" />
  </properties>
  <image source="units/agent.png" width="83" height="83" />
 </tile>
 <tile id="6" type="unit">
  <properties>
   <property name="profile" value="ganger" />
  </properties>
  <image source="units/ganger.png" width="83" height="83" />
 </tile>
 <tile id="7" type="unit">
  <properties>
   <property name="profile" value="razor" />
  </properties>
  <image source="units/razor.png" width="83" height="83" />
 </tile>
 <tile id="8" type="unit">
  <properties>
   <property name="profile" value="butcher" />
  </properties>
  <image source="units/butcher.png" width="83" height="83" />
 </tile>
 <tile id="9" type="unit">
  <properties>
   <property name="profile" value="marksman" />
  </properties>
  <image source="units/marksman.png" width="83" height="83" />
 </tile>
 <tile id="10" type="unit">
  <properties>
   <property name="profile" value="operative" />
  </properties>
  <image source="units/operative.png" width="83" height="83" />
 </tile>
 <tile id="11" type="unit">
  <properties>
   <property name="profile" value="outlaw" />
  </properties>
  <image source="units/outlaw.png" width="83" height="83" />
 </tile>
 <tile id="12" type="unit">
  <properties>
   <property name="profile" value="biker" />
  </properties>
  <image source="units/biker.png" width="83" height="83" />
 </tile>
</tileset>