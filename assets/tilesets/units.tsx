<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="units" tilewidth="301" tileheight="141" tilecount="38" columns="0">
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
 <tile id="13" type="unit">
  <properties>
   <property name="profile" value="gunslinger" />
  </properties>
  <image source="units/gunslinger.png" width="83" height="83" />
 </tile>
 <tile id="14" type="unit">
  <properties>
   <property name="profile" value="street_samurai" />
  </properties>
  <image source="units/street_samurai.png" width="83" height="83" />
 </tile>
 <tile id="15" type="unit">
  <properties>
   <property name="profile" value="rocker" />
  </properties>
  <image source="units/rocker.png" width="83" height="83" />
 </tile>
 <tile id="16" type="unit">
  <properties>
   <property name="profile" value="nomad" />
  </properties>
  <image source="units/nomad.png" width="83" height="83" />
 </tile>
 <tile id="17" type="unit">
  <properties>
   <property name="profile" value="corporate" />
  </properties>
  <image source="units/corporate.png" width="83" height="83" />
 </tile>
 <tile id="18" type="unit">
  <properties>
   <property name="profile" value="media" />
  </properties>
  <image source="units/media.png" width="83" height="83" />
 </tile>
 <tile id="19" type="unit">
  <properties>
   <property name="profile" value="techie" />
  </properties>
  <image source="units/techie.png" width="83" height="83" />
 </tile>
 <tile id="20" type="unit">
  <properties>
   <property name="profile" value="med_tech" />
  </properties>
  <image source="units/med_tech.png" width="83" height="83" />
 </tile>
 <tile id="21" type="unit">
  <properties>
   <property name="profile" value="cop" />
  </properties>
  <image source="units/cop.png" width="83" height="83" />
 </tile>
 <tile id="22" type="unit">
  <properties>
   <property name="profile" value="fixer" />
  </properties>
  <image source="units/fixer.png" width="83" height="83" />
 </tile>
 <tile id="23" type="unit">
  <properties>
   <property name="profile" value="netrunner" />
  </properties>
  <image source="units/netrunner.png" width="83" height="83" />
 </tile>
 <tile id="24" type="unit">
  <properties>
   <property name="profile" value="guard" />
  </properties>
  <image source="units/guard.png" width="83" height="83" />
 </tile>
 <tile id="25" type="unit">
  <properties>
   <property name="profile" value="torch" />
  </properties>
  <image source="units/torch.png" width="83" height="83" />
 </tile>
 <tile id="26" type="unit">
  <properties>
   <property name="profile" value="slasher" />
  </properties>
  <image source="units/slasher.png" width="83" height="83" />
 </tile>
 <tile id="27" type="unit">
  <properties>
   <property name="profile" value="bystander" />
   <property name="side" value="bystanders" />
  </properties>
  <image source="units/bystander.png" width="83" height="83" />
 </tile>
 <tile id="28" type="decoy">
  <image source="units/decoy.png" width="83" height="83" />
 </tile>
 <tile id="29" type="weapon">
  <properties>
   <property name="weapon" value="streetmaster" />
  </properties>
  <image source="units/dropped_gun.png" width="38" height="38" />
 </tile>
 <tile id="30" type="weapon">
  <properties>
   <property name="weapon" value="knife" />
  </properties>
  <image source="units/dropped_blade.png" width="38" height="38" />
 </tile>
 <tile id="31" type="unit">
  <properties>
   <property name="profile" value="sedan" />
  </properties>
  <image source="units/sedan.png" width="269" height="128" />
 </tile>
 <tile id="32" type="unit">
  <properties>
   <property name="profile" value="van" />
  </properties>
  <image source="units/van.png" width="301" height="134" />
 </tile>
 <tile id="33" type="unit">
  <properties>
   <property name="profile" value="armoured_car" />
  </properties>
  <image source="units/armoured_car.png" width="301" height="141" />
 </tile>
 <tile id="34" type="unit">
  <properties>
   <property name="profile" value="streak" />
  </properties>
  <image source="units/streak.png" width="281" height="115" />
 </tile>
 <tile id="35" type="item">
  <image source="units/item.png" width="64" height="64" />
 </tile>
 <tile id="36" type="unit">
  <properties>
   <property name="profile" value="stock_car" />
  </properties>
  <image source="units/stock_car.png" width="269" height="128" />
 </tile>
 <tile id="37" type="unit">
  <properties>
   <property name="profile" value="racer" />
  </properties>
  <image source="units/racer.png" width="83" height="83" />
 </tile>
</tileset>