<?xml version="1.0" encoding="UTF-8"?>
<equislandscape version="2" valleys="20" noise="isotropic" terrainmap="map.png" hfsmooth="2" cellsize="10" minheight="-50" maxheight="500" seed="3" originx="5" originy="-7">
<export preset="unity" size="33" texturesize="64" with="normal" tiles="1x1" out="out" />
<terrain name="Hills" mapcolour="000000" material="grass">
<edge bleed="5" crumble="2" interlock="0.5" />
<height scale="0.3" bottom="0.2" top="0.9" offset="2" roughness="0.4" rise="6" erosion="0.8" shape="ridged" onimage="true" drainage="0.8" hardness="0.4" />
<heightbasedcolour>
<range bottom="0" top="0.5" ragged="0.3" gullies="0.5" shade="0.2"><wetnessbasedcolour><range bottom="0" top="1"><colour value="(1,2,3)" /></range></wetnessbasedcolour></range>
<range bottom="0.4" top="1" material="rock"><slopebasedcolour>
<range bottom="0" top="30"><noisycolour scale="0.2" weight="0.4" offset="1"><colour value="102030" /><colour value="ffffff" /></noisycolour></range>
</slopebasedcolour></range>
</heightbasedcolour>
<scatter name="tree" density="20" bottom="0.1" top="0.9" minslope="0" maxslope="40" minscale="0.5" maxscale="2" minwetness="0.1" thinning="0.2" />
<scatter name="house" density="4" roadside="6" model="house.glb" />
</terrain>
<terrain name="Real" mapcolour="ffffff">
<height image="dem.pgm" encoding="gray8" min="0" max="300" stretch="1" lift="5" area="0 0 1 1" transposed="true" nodata="none" erosion="0.3" scale="0.2" />
</terrain>
<terrain name="Dunes" mapcolour="ff0000">
<edge bleed="3" crumble="3" />
<height scale="0.5" bottom="0.1" top="0.3" shape="dunes" />
<weightedcolour pattern="fields" size="3" offset="1"><colour value="ff0000" weight="2" /><colour value="00ff00" weight="1" /></weightedcolour>
</terrain>
<terrain name="Sea" mapcolour="0000ff">
<water kind="sea" level="0" depth="20" shelf="4" />
<edge bleed="4" crumble="1" />
</terrain>
<terrain name="Lake" mapcolour="00ff00">
<water kind="lake" depth="5" />
<edge bleed="3" />
</terrain>
<terrain name="River" mapcolour="00ffff">
<water kind="river" depth="1" />
<edge bleed="6" />
</terrain>
<terrain name="Road" mapcolour="ffff00" cover="true" follow="4">
<!-- A comment -->
<edge bleed="2" unknown="kept" />
</terrain>
<material name="rock" albedo="map.png" size="3" tinted="true" />
<tracing picture="map.png" area="0 0 1 0.5" />
<streams catchment="0.01" />
</equislandscape>
