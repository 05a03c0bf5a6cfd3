<?xml version="1.0" encoding="UTF-8"?>
<!-- The sea, at 0 m, is at height 0.2. Each terrain is fitted to the world that it is added to. -->
<equislandscape terrainmap="none" hfsmooth="0" cellsize="9.765625" minheight="-250" maxheight="1000">
    <terrain name="Plain" mapcolour="b5d171" material="grass">
        <edge bleed="30" crumble="14" />
        <height scale="0.0364" bottom="0.2064" top="0.26" offset="2" roughness="0.42" erosion="0.45" />
        <heightbasedcolour>
            <!-- Sand -->
            <range bottom="0" top="0.2016" material="sand">
                <noisycolour scale="0.2" weight="0.5" offset="4">
                    <colour value="d6c9a6" />
                    <colour value="bfb08a" />
                </noisycolour>
            </range>
            <!-- Inland -->
            <range bottom="0.2008" top="1.0" ragged="0.006">
                <slopebasedcolour>
                    <!-- Grass -->
                    <range bottom="0" top="24">
                        <noisycolour scale="0.0235" weight="0.48" offset="1">
                            <colour value="536e3d" />
                            <colour value="8d925c" />
                        </noisycolour>
                    </range>
                    <!-- Dry grass -->
                    <range bottom="7" top="29" gullies="-0.3" ragged="0.25">
                        <noisycolour scale="0.133" weight="0.5" offset="2">
                            <colour value="66744a" />
                            <colour value="948d62" />
                        </noisycolour>
                    </range>
                    <!-- Scrub -->
                    <range bottom="24" top="46" gullies="0.6" ragged="0.9">
                        <noisycolour scale="0.8" weight="0.45" offset="2">
                            <colour value="3d5732" />
                            <colour value="5c6e3e" />
                        </noisycolour>
                    </range>
                    <!-- Rock -->
                    <range bottom="41" top="90" gullies="-0.5" ragged="0.35" material="rock">
                        <noisycolour scale="0.286" weight="0.5" offset="3">
                            <colour value="726c65" />
                            <colour value="9c9488" />
                        </noisycolour>
                    </range>
                </slopebasedcolour>
            </range>
        </heightbasedcolour>
        <scatter name="broadleaf" density="0.15" bottom="0.204" maxslope="25" />
        <scatter name="bush" density="0.6" bottom="0.204" maxslope="35" />
    </terrain>
    <terrain name="Hills" mapcolour="8f9a48" material="grass">
        <edge bleed="32" crumble="14" />
        <height scale="0.0444" bottom="0.232" top="0.384" offset="3" roughness="0.35" rise="70" erosion="0.62" />
        <heightbasedcolour>
            <!-- Sand -->
            <range bottom="0" top="0.2016" material="sand">
                <noisycolour scale="0.2" weight="0.5" offset="4">
                    <colour value="d6c9a6" />
                    <colour value="bfb08a" />
                </noisycolour>
            </range>
            <!-- Inland -->
            <range bottom="0.2008" top="1.0" ragged="0.006">
                <slopebasedcolour>
                    <!-- Grass -->
                    <range bottom="0" top="24">
                        <noisycolour scale="0.0235" weight="0.48" offset="1">
                            <colour value="536e3d" />
                            <colour value="8d925c" />
                        </noisycolour>
                    </range>
                    <!-- Dry grass -->
                    <range bottom="7" top="29" gullies="-0.3" ragged="0.25">
                        <noisycolour scale="0.133" weight="0.5" offset="2">
                            <colour value="66744a" />
                            <colour value="948d62" />
                        </noisycolour>
                    </range>
                    <!-- Scrub -->
                    <range bottom="24" top="46" gullies="0.6" ragged="0.9">
                        <noisycolour scale="0.8" weight="0.45" offset="2">
                            <colour value="3d5732" />
                            <colour value="5c6e3e" />
                        </noisycolour>
                    </range>
                    <!-- Rock -->
                    <range bottom="41" top="90" gullies="-0.5" ragged="0.35" material="rock">
                        <noisycolour scale="0.286" weight="0.5" offset="3">
                            <colour value="726c65" />
                            <colour value="9c9488" />
                        </noisycolour>
                    </range>
                </slopebasedcolour>
            </range>
        </heightbasedcolour>
        <scatter name="bush" density="1.5" bottom="0.204" maxslope="38" />
        <scatter name="rock" density="0.4" minslope="12" maxslope="45" minscale="0.4" maxscale="1.6" />
    </terrain>
    <terrain name="Mountains" mapcolour="87807c" material="grass">
        <edge bleed="32" crumble="14" />
        <height scale="0.0333" bottom="0.272" top="0.976" offset="4" roughness="0.3" rise="130" erosion="0.95" />
        <heightbasedcolour>
            <!-- Meadow -->
            <range bottom="0" top="0.504">
                <slopebasedcolour>
                    <!-- Grass -->
                    <range bottom="0" top="24">
                        <noisycolour scale="0.0235" weight="0.48" offset="1">
                            <colour value="536e3d" />
                            <colour value="8d925c" />
                        </noisycolour>
                    </range>
                    <!-- Dry grass -->
                    <range bottom="7" top="29" gullies="-0.3" ragged="0.25">
                        <noisycolour scale="0.133" weight="0.5" offset="2">
                            <colour value="66744a" />
                            <colour value="948d62" />
                        </noisycolour>
                    </range>
                    <!-- Scrub -->
                    <range bottom="24" top="46" gullies="0.6" ragged="0.9">
                        <noisycolour scale="0.8" weight="0.45" offset="2">
                            <colour value="3d5732" />
                            <colour value="5c6e3e" />
                        </noisycolour>
                    </range>
                    <!-- Rock -->
                    <range bottom="41" top="90" gullies="-0.5" ragged="0.35" material="rock">
                        <noisycolour scale="0.286" weight="0.5" offset="3">
                            <colour value="726c65" />
                            <colour value="9c9488" />
                        </noisycolour>
                    </range>
                </slopebasedcolour>
            </range>
            <!-- Scree -->
            <range bottom="0.392" top="0.64" gullies="-0.4" ragged="0.2">
                <slopebasedcolour>
                    <!-- Turf -->
                    <range bottom="0" top="33">
                        <noisycolour scale="0.133" weight="0.5" offset="2">
                            <colour value="66744a" />
                            <colour value="948d62" />
                        </noisycolour>
                    </range>
                    <!-- Rock -->
                    <range bottom="20" top="90" gullies="-0.4" ragged="0.3" material="rock">
                        <noisycolour scale="0.286" weight="0.5" offset="3">
                            <colour value="726c65" />
                            <colour value="9c9488" />
                        </noisycolour>
                    </range>
                </slopebasedcolour>
            </range>
            <!-- Snow -->
            <range bottom="0.6" top="1.0" gullies="0.7" ragged="0.15">
                <slopebasedcolour>
                    <!-- Snowfield -->
                    <range bottom="0" top="56" material="snow">
                        <noisycolour scale="0.133" weight="0.6" offset="5">
                            <colour value="e6ecf3" />
                            <colour value="fdfdfe" />
                        </noisycolour>
                    </range>
                    <!-- Cliffs -->
                    <range bottom="49" top="90" gullies="-0.6" ragged="0.25" material="rock">
                        <noisycolour scale="0.333" weight="0.5" offset="3">
                            <colour value="69676b" />
                            <colour value="95918e" />
                        </noisycolour>
                    </range>
                </slopebasedcolour>
            </range>
        </heightbasedcolour>
        <scatter name="rock" density="1" top="0.62" maxslope="38" minscale="0.5" maxscale="2" />
    </terrain>
    <terrain name="Volcano" mapcolour="5a4340" material="rock">
        <edge bleed="30" crumble="12" interlock="0.4" />
        <height scale="0.0571" bottom="0.248" top="0.664" offset="5" shape="volcanic" rise="95" erosion="0.42" />
        <heightbasedcolour>
            <!-- Apron -->
            <range bottom="0" top="0.36" material="dirt">
                <noisycolour scale="0.167" weight="0.5" offset="9">
                    <colour value="8a7358" />
                    <colour value="ab916a" />
                </noisycolour>
            </range>
            <!-- Lava -->
            <range bottom="0.272" top="0.584" gullies="0.8" ragged="0.2">
                <noisycolour scale="0.25" weight="0.5" offset="9">
                    <colour value="625650" />
                    <colour value="8f7864" />
                </noisycolour>
            </range>
            <!-- Ash -->
            <range bottom="0.52" top="1.0" gullies="-0.5" ragged="0.2">
                <noisycolour scale="0.333" weight="0.5" offset="10">
                    <colour value="7a5040" />
                    <colour value="a5765a" />
                </noisycolour>
            </range>
        </heightbasedcolour>
        <scatter name="rock" density="1.5" maxslope="35" minscale="0.4" maxscale="1.6" />
    </terrain>
    <terrain name="Glacier" mapcolour="d4ecf5" cover="true" material="snow">
        <edge bleed="14" crumble="12" interlock="0.9" />
        <heightbasedcolour>
            <!-- Ice -->
            <range bottom="0" top="0.6" gullies="-0.3">
                <slopebasedcolour>
                    <!-- Flow -->
                    <range bottom="0" top="30">
                        <noisycolour scale="0.8" weight="0.6" offset="8">
                            <colour value="c3d8e4" />
                            <colour value="f1f6f9" />
                        </noisycolour>
                    </range>
                    <!-- Crevasses -->
                    <range bottom="22" top="90" gullies="1" ragged="0.2">
                        <noisycolour scale="1.6" weight="0.5" offset="8">
                            <colour value="8fadc0" />
                            <colour value="e3edf3" />
                        </noisycolour>
                    </range>
                </slopebasedcolour>
            </range>
            <!-- Firn -->
            <range bottom="0.52" top="1.0" gullies="-0.5" ragged="0.3">
                <noisycolour scale="0.133" weight="0.6" offset="5">
                    <colour value="e6ecf3" />
                    <colour value="fdfdfe" />
                </noisycolour>
            </range>
        </heightbasedcolour>
    </terrain>
    <terrain name="Tundra" mapcolour="a3a48c" material="grass">
        <edge bleed="30" crumble="14" interlock="0.65" />
        <height scale="0.0444" bottom="0.224" top="0.304" offset="9" shape="billowy" roughness="0.45" erosion="0.5" />
        <heightbasedcolour>
            <!-- Moss -->
            <range bottom="0" top="0.3">
                <slopebasedcolour>
                    <!-- Heath -->
                    <range bottom="0" top="16">
                        <noisycolour scale="0.182" weight="0.5" offset="16">
                            <colour value="6c6d4a" />
                            <colour value="9a8a66" />
                        </noisycolour>
                    </range>
                    <!-- Stones -->
                    <range bottom="8" top="90" ragged="0.3" material="rock">
                        <noisycolour scale="0.5" weight="0.5" offset="16">
                            <colour value="77766e" />
                            <colour value="a3a094" />
                        </noisycolour>
                    </range>
                </slopebasedcolour>
            </range>
            <!-- Snow -->
            <range bottom="0.296" top="1.0" gullies="0.3" ragged="0.04" material="snow">
                <noisycolour scale="0.133" weight="0.6" offset="5">
                    <colour value="e6ecf3" />
                    <colour value="fdfdfe" />
                </noisycolour>
            </range>
        </heightbasedcolour>
        <scatter name="rock" density="1" maxslope="35" minscale="0.3" />
    </terrain>
    <terrain name="Sea" mapcolour="3a6ea8" material="sand">
        <water kind="sea" depth="60" shelf="130" />
        <edge bleed="24" crumble="14" />
        <heightbasedcolour>
            <!-- Deep water -->
            <range bottom="0" top="0.156" material="mud">
                <noisycolour scale="0.025" weight="0.5" offset="6">
                    <colour value="245677" />
                    <colour value="28607f" />
                </noisycolour>
            </range>
            <!-- Slope -->
            <range bottom="0.1808" top="0.1848">
                <colour value="286580" />
            </range>
            <!-- Reefs -->
            <range bottom="0.1888" top="0.1928" ragged="0.03">
                <noisycolour scale="0.444" weight="0.55" offset="6">
                    <colour value="2c6a78" />
                    <colour value="42898f" />
                </noisycolour>
            </range>
            <!-- Shallows -->
            <range bottom="0.1976" top="0.19904" ragged="0.012">
                <colour value="5a9f9b" />
            </range>
            <!-- Surf -->
            <range bottom="0.19984" top="1.0" ragged="0.004">
                <colour value="d5e4dc" />
            </range>
        </heightbasedcolour>
    </terrain>
    <terrain name="Lake" mapcolour="4f9bd1" material="mud">
        <water kind="lake" depth="24" shelf="36" />
        <edge bleed="44" crumble="7" />
        <colour value="3c7880" />
    </terrain>
    <terrain name="River" mapcolour="7cc4e8" material="mud">
        <water kind="river" depth="4" shelf="2" />
        <edge bleed="60" crumble="0" />
        <colour value="3b6c7a" />
    </terrain>
    <terrain name="Sea cliffs" mapcolour="a8957c" material="grass">
        <edge bleed="80" crumble="14" cliff="1" apron="1" />
        <height scale="0.05" bottom="0.264" top="0.32" offset="10" roughness="0.42" />
        <slopebasedcolour>
            <!-- Turf -->
            <range bottom="0" top="36">
                <noisycolour scale="0.0235" weight="0.48" offset="1">
                    <colour value="536e3d" />
                    <colour value="8d925c" />
                </noisycolour>
            </range>
            <!-- Rock -->
            <range bottom="28" top="90" ragged="0.3" material="rock">
                <noisycolour scale="0.286" weight="0.5" offset="3">
                    <colour value="7d766c" />
                    <colour value="b3aa9a" />
                </noisycolour>
            </range>
        </slopebasedcolour>
        <scatter name="bush" density="0.8" maxslope="25" />
    </terrain>
    <terrain name="Beach" mapcolour="efe0a8" material="sand">
        <edge bleed="14" crumble="14" interlock="0.6" />
        <height scale="0.25" bottom="0.2024" top="0.2112" offset="1" shape="billowy" />
        <heightbasedcolour>
            <!-- Wet sand -->
            <range bottom="0" top="0.2016">
                <colour value="c2b590" />
            </range>
            <!-- Dry sand -->
            <range bottom="0.2004" top="1.0">
                <noisycolour scale="0.333" weight="0.5" offset="4">
                    <colour value="dfd3b0" />
                    <colour value="cbbd96" />
                </noisycolour>
            </range>
        </heightbasedcolour>
    </terrain>
    <terrain name="Marsh" mapcolour="5f9c8c" cover="true" material="mud">
        <edge bleed="16" crumble="12" interlock="0.9" />
        <slopebasedcolour>
            <!-- Pools -->
            <range bottom="0" top="1">
                <colour value="3a5d5c" />
            </range>
            <!-- Reeds -->
            <range bottom="0.5" top="90" ragged="0.35" material="grass">
                <noisycolour scale="0.571" weight="0.5" offset="7">
                    <colour value="4a6338" />
                    <colour value="8a8f52" />
                </noisycolour>
            </range>
        </slopebasedcolour>
        <scatter name="reed" density="15" maxslope="20" minscale="0.5" maxscale="0.9" />
    </terrain>
    <terrain name="Forest" mapcolour="2f6b3c" cover="true" material="forest">
        <edge bleed="28" crumble="14" interlock="1" />
        <heightbasedcolour>
            <!-- Shore -->
            <range bottom="0" top="0.2016" material="sand">
                <noisycolour scale="0.2" weight="0.5" offset="4">
                    <colour value="d6c9a6" />
                    <colour value="bfb08a" />
                </noisycolour>
            </range>
            <!-- Broadleaves -->
            <range bottom="0.2008" top="0.336">
                <weightedcolour pattern="crowns" size="2.6">
                    <colour value="3b5732" weight="5" />
                    <colour value="486436" weight="4" />
                    <colour value="344f30" weight="3" />
                    <colour value="5a6c39" weight="1" />
                </weightedcolour>
            </range>
            <!-- Conifers -->
            <range bottom="0.28" top="0.6" ragged="0.5">
                <slopebasedcolour>
                    <!-- Canopy -->
                    <range bottom="0" top="50">
                        <weightedcolour pattern="crowns" size="2.2">
                            <colour value="2d472e" weight="5" />
                            <colour value="365233" weight="4" />
                            <colour value="28402e" weight="3" />
                        </weightedcolour>
                    </range>
                    <!-- Crags -->
                    <range bottom="47" top="90" gullies="-0.4" ragged="0.3" material="rock">
                        <noisycolour scale="0.286" weight="0.5" offset="3">
                            <colour value="726c65" />
                            <colour value="9c9488" />
                        </noisycolour>
                    </range>
                </slopebasedcolour>
            </range>
            <!-- Above the trees -->
            <range bottom="0.584" top="1.0" gullies="-0.5" ragged="0.3">
                <slopebasedcolour>
                    <!-- Grass -->
                    <range bottom="0" top="24" material="grass">
                        <noisycolour scale="0.0235" weight="0.48" offset="1">
                            <colour value="536e3d" />
                            <colour value="8d925c" />
                        </noisycolour>
                    </range>
                    <!-- Dry grass -->
                    <range bottom="8" top="44" gullies="-0.3" ragged="0.25" material="grass">
                        <noisycolour scale="0.133" weight="0.5" offset="2">
                            <colour value="66744a" />
                            <colour value="948d62" />
                        </noisycolour>
                    </range>
                    <!-- Rock -->
                    <range bottom="38" top="90" gullies="-0.5" ragged="0.35" material="rock">
                        <noisycolour scale="0.286" weight="0.5" offset="3">
                            <colour value="726c65" />
                            <colour value="9c9488" />
                        </noisycolour>
                    </range>
                </slopebasedcolour>
            </range>
        </heightbasedcolour>
        <scatter name="broadleaf" density="35" bottom="0.203" top="0.32" maxslope="40" />
        <scatter name="conifer" density="45" bottom="0.29" top="0.58" maxslope="48" minscale="0.7" />
    </terrain>
    <terrain name="Desert" mapcolour="dcc08a" material="sand">
        <edge bleed="30" crumble="14" interlock="0.65" />
        <height scale="0.0364" bottom="0.216" top="0.272" offset="6" roughness="0.42" erosion="0.4" />
        <slopebasedcolour>
            <!-- Gravel -->
            <range bottom="0" top="14">
                <noisycolour scale="0.08" weight="0.5" offset="11">
                    <colour value="b08f66" />
                    <colour value="ccb088" />
                </noisycolour>
            </range>
            <!-- Washes -->
            <range bottom="5" top="90" gullies="-0.3" material="dirt">
                <noisycolour scale="0.286" weight="0.5" offset="12">
                    <colour value="a07856" />
                    <colour value="bb976e" />
                </noisycolour>
            </range>
        </slopebasedcolour>
        <scatter name="bush" density="0.8" maxslope="20" minscale="0.4" maxscale="0.8" />
        <scatter name="rock" density="0.4" maxslope="35" minscale="0.3" />
    </terrain>
    <terrain name="Dunes" mapcolour="f0b860" material="sand">
        <edge bleed="32" crumble="14" interlock="0.6" />
        <height scale="0.111" bottom="0.236" top="0.276" offset="7" shape="dunes" />
        <noisycolour scale="0.0333" weight="0.5" offset="13">
            <colour value="d6aa70" />
            <colour value="e3c28c" />
        </noisycolour>
    </terrain>
    <terrain name="Mesa" mapcolour="b8623c" material="dirt">
        <edge bleed="14" crumble="18" />
        <height scale="0.0286" bottom="0.24" top="0.536" offset="8" shape="terraced" roughness="0.5" rise="60" erosion="0.4" />
        <slopebasedcolour>
            <!-- Benches -->
            <range bottom="0" top="22">
                <noisycolour scale="0.154" weight="0.5" offset="15">
                    <colour value="a8835a" />
                    <colour value="c9a372" />
                </noisycolour>
            </range>
            <!-- Cliffs -->
            <range bottom="9" top="90" material="rock">
                <heightbasedcolour>
                    <!-- Shale -->
                    <range bottom="0" top="0.312" ragged="0.03">
                        <noisycolour scale="0.133" weight="0.5" offset="14">
                            <colour value="a5724c" />
                            <colour value="b98a5c" />
                        </noisycolour>
                    </range>
                    <!-- Red beds -->
                    <range bottom="0.304" top="0.36" ragged="0.03">
                        <noisycolour scale="0.133" weight="0.5" offset="14">
                            <colour value="8f4a30" />
                            <colour value="a85e3c" />
                        </noisycolour>
                    </range>
                    <!-- Limestone -->
                    <range bottom="0.352" top="0.384" ragged="0.03">
                        <noisycolour scale="0.133" weight="0.5" offset="14">
                            <colour value="c9a57a" />
                            <colour value="b98c62" />
                        </noisycolour>
                    </range>
                    <!-- Sandstone -->
                    <range bottom="0.376" top="0.448" ragged="0.03">
                        <noisycolour scale="0.133" weight="0.5" offset="14">
                            <colour value="a1512f" />
                            <colour value="b96c42" />
                        </noisycolour>
                    </range>
                    <!-- Cap rock -->
                    <range bottom="0.44" top="1.0" ragged="0.03">
                        <noisycolour scale="0.133" weight="0.5" offset="14">
                            <colour value="b98558" />
                            <colour value="d0a878" />
                        </noisycolour>
                    </range>
                </heightbasedcolour>
            </range>
        </slopebasedcolour>
    </terrain>
    <terrain name="Farmland" mapcolour="d8b955" cover="true" material="field">
        <edge bleed="5" crumble="7" interlock="1" />
        <slopebasedcolour>
            <!-- Fields -->
            <range bottom="0" top="24">
                <weightedcolour pattern="fields" size="10">
                    <colour value="748a4a" weight="5" />
                    <colour value="939a5c" weight="4" />
                    <colour value="b0a673" weight="3" />
                    <colour value="5f7a42" weight="4" />
                    <colour value="8c7c5a" weight="1.5" />
                </weightedcolour>
            </range>
            <!-- Pasture -->
            <range bottom="20" top="90" material="grass">
                <noisycolour scale="0.133" weight="0.5" offset="2">
                    <colour value="66744a" />
                    <colour value="948d62" />
                </noisycolour>
            </range>
        </slopebasedcolour>
    </terrain>
    <terrain name="Road" mapcolour="4a4640" cover="true" follow="20" material="dirt">
        <edge bleed="9" crumble="0" />
        <noisycolour scale="0.4" weight="0.5" offset="17">
            <colour value="9d947f" />
            <colour value="b0a690" />
        </noisycolour>
    </terrain>
    <terrain name="Village" mapcolour="c9705f" cover="true" follow="100" material="dirt">
        <edge bleed="16" crumble="3" />
        <weightedcolour pattern="fields" size="2.4">
            <colour value="8f8b76" weight="3" />
            <colour value="8a6a56" weight="3" />
            <colour value="667a48" weight="6" />
            <colour value="a8a394" weight="1" />
        </weightedcolour>
        <scatter name="house" density="3" maxslope="15" />
        <scatter name="broadleaf" density="2" minscale="0.5" maxscale="0.9" />
    </terrain>
    <terrain name="Deck" mapcolour="c4c4cc" material="rock">
        <edge bleed="4" crumble="0" cliff="1" />
        <height scale="0" bottom="0.392" top="0.392" />
        <weightedcolour size="6">
            <colour value="a5a39c" weight="1" />
            <colour value="9c9a94" weight="1" />
            <colour value="aeaca4" weight="1" />
        </weightedcolour>
    </terrain>
</equislandscape>
