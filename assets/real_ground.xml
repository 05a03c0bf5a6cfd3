<?xml version="1.0" encoding="UTF-8"?>
<!-- The terrain of an opened heightmap. Heights run from its lowest point to its highest. -->
<equislandscape terrainmap="none">
    <terrain name="Heightmap" mapcolour="b8b08c" material="grass">
        <edge bleed="24" crumble="12" />
        <height scale="0.06" bottom="0" top="1" />
        <heightbasedcolour>
            <!-- Sea -->
            <range bottom="0" top="0" material="mud"><colour value="2b5f86" /></range>
            <!-- Lowland -->
            <range bottom="0" top="0.55">
                <slopebasedcolour>
                    <!-- Grass -->
                    <range bottom="0" top="16">
                        <noisycolour scale="0.05" weight="0.48" offset="1">
                            <colour value="5b7742" />
                            <colour value="8d955e" />
                        </noisycolour>
                    </range>
                    <!-- Scrub -->
                    <range bottom="8" top="34" ragged="0.5">
                        <noisycolour scale="0.6" weight="0.45" offset="2">
                            <colour value="445e37" />
                            <colour value="6b7647" />
                        </noisycolour>
                    </range>
                    <!-- Rock -->
                    <range bottom="26" top="90" ragged="0.35" material="rock">
                        <noisycolour scale="0.3" weight="0.5" offset="3">
                            <colour value="82776a" />
                            <colour value="b0a28e" />
                        </noisycolour>
                    </range>
                </slopebasedcolour>
            </range>
            <!-- Upland -->
            <range bottom="0.3" top="1" ragged="0.1">
                <slopebasedcolour>
                    <!-- Moor -->
                    <range bottom="0" top="30">
                        <noisycolour scale="0.12" weight="0.5" offset="4">
                            <colour value="74794c" />
                            <colour value="a39b6e" />
                        </noisycolour>
                    </range>
                    <!-- Rock -->
                    <range bottom="18" top="90" ragged="0.35" material="rock">
                        <noisycolour scale="0.3" weight="0.5" offset="3">
                            <colour value="7d756c" />
                            <colour value="aba193" />
                        </noisycolour>
                    </range>
                </slopebasedcolour>
            </range>
            <!-- Snow -->
            <range bottom="0.9" top="1" ragged="0.08" material="snow">
                <slopebasedcolour>
                    <!-- Snow -->
                    <range bottom="0" top="46" material="snow"><colour value="f2f5f8" /></range>
                    <!-- Cliff -->
                    <range bottom="38" top="90" ragged="0.35" material="rock"><colour value="77736f" /></range>
                </slopebasedcolour>
            </range>
        </heightbasedcolour>
    </terrain>
</equislandscape>
