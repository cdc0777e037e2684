<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.9" tiledversion="1.9.2" name="sheet" class="art" tilewidth="16" tileheight="16" tilecount="8" columns="4" backgroundcolor="#00000000" objectalignment="top" tilerendersize="grid" fillmode="preserve-aspect-fit">
 <editorsettings>
  <export target="out/sheet.json" format="json"/>
 </editorsettings>
 <tileoffset x="-1" y="0"/>
 <grid orientation="isometric" width="16" height="8"/>
 <transformations hflip="1" vflip="0" rotate="1" preferuntransformed="1"/>
 <properties>
  <property name="credits" type="file" value="/srv/game/credits.txt"/>
 </properties>
 <image source="s.png" trans="ff00ff" width="64" height="32"/>
 <tile id="3"/>
 <tile id="0" probability="-1">
  <properties>
   <property name="animation-delay0" value="50"/>
   <property name="animation-delay1" type="int" value="25"/>
   <property name="animation-frame0" value="1"/>
   <property name="animation-frame1" type="int" value="6"/>
   <property name="animation-frame2" value="2"/>
  </properties>
 </tile>
 <tile id="2">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="4" height="4">
    <properties>
     <property name="hinge" type="object" value="2"/>
    </properties>
   </object>
   <object id="2" x="8" y="8" visible="0">
    <point/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="7" duration="30"/>
  </animation>
 </tile>
 <tile id="1" class="chest">
  <properties>
   <property name="glow" type="color" value="#00000000"/>
   <property name="owner" type="object" value="6"/>
  </properties>
 </tile>
 <wangsets>
  <wangset name="paths" class="road" type="edge" tile="5">
   <wangcolor name="dirt" class="soil" color="#804000" tile="-1" probability="0.5">
    <properties>
     <property name="dust" type="color" value="#00000000"/>
    </properties>
   </wangcolor>
   <wangtile tileid="5" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="4" wangid="0,0,1,0,0,0,1,0"/>
  </wangset>
 </wangsets>
</tileset>
