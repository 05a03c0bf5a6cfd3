<?xml version="1.0" encoding="UTF-8"?>
<!-- A table mountain of 850 m in the north-west, and a lake at 150 m. engines.py paints its map. -->
<equislandscape terrainmap="peak_map.png" cellsize="7.5" minheight="-50" maxheight="950">
    <terrain name="Plain" mapcolour="008000" material="grass">
        <edge bleed="9" />
        <height scale="0" bottom="0.2" top="0.2" />
    </terrain>
    <terrain name="Peak" mapcolour="ffffff" material="snow">
        <edge bleed="9" />
        <height scale="0" bottom="0.9" top="0.9" />
        <scatter name="flag" density="400" bottom="0.899" />
    </terrain>
    <terrain name="Lake" mapcolour="0000ff" material="mud">
        <water kind="lake" depth="2" />
    </terrain>
</equislandscape>
