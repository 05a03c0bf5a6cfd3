<?xml version="1.0" encoding="UTF-8"?>
<!-- The sea, at 0 m, is at height 0.2. Each terrain is fitted to the world that it is added to,
     and a low world drops some ranges by their captions: see BELTS in src/editing/library.rs. -->
<equislandscape terrainmap="none" hfsmooth="0" cellsize="9.765625" minheight="-250" maxheight="1000" noise="isotropic">
    <terrain name="Plain" mapcolour="b5d171" material="grass">
        <edge bleed="30" crumble="14" />
        <height scale="0.025" bottom="0.214" top="0.266" offset="2" roughness="0.4" drainage="1" hardness="0.3" />
        <heightbasedcolour>
            <!-- Shore -->
            <range bottom="0" top="0.2022">
                <sedimentbasedcolour>
                    <!-- Rocks -->
                    <range bottom="0" top="0.4" material="rock">
                        <noisycolour scale="0.8" weight="0.5" offset="4">
                            <colour value="4f4d47" />
                            <colour value="7d786c" />
                        </noisycolour>
                    </range>
                    <!-- Sand -->
                    <range bottom="0.2" top="1" material="sand">
                        <noisycolour scale="0.2" weight="0.5" offset="4">
                            <colour value="dfd3b0" />
                            <colour value="c8b992" />
                        </noisycolour>
                    </range>
                </sedimentbasedcolour>
            </range>
            <!-- Inland -->
            <range bottom="0.2011" top="1" ragged="0.004">
                <slopebasedcolour>
                    <!-- Country -->
                    <range bottom="0" top="41">
                        <wetnessbasedcolour>
                            <!-- Dry grass -->
                            <range bottom="0" top="0.24">
                                <noisycolour scale="0.06" weight="0.5" offset="2">
                                    <colour value="8a8752" />
                                    <colour value="b0a470" />
                                </noisycolour>
                            </range>
                            <!-- Grass -->
                            <range bottom="0.04" top="0.42" ragged="0.15">
                                <noisycolour scale="0.0235" weight="0.48" offset="1">
                                    <colour value="657c42" />
                                    <colour value="8c9455" />
                                </noisycolour>
                            </range>
                            <!-- Meadow -->
                            <range bottom="0.26" top="0.675" ragged="0.1">
                                <noisycolour scale="0.133" weight="0.5" offset="5">
                                    <colour value="4f703b" />
                                    <colour value="6b8746" />
                                </noisycolour>
                            </range>
                            <!-- Woods -->
                            <range bottom="0.645" top="1" ragged="0.16" shade="0.15" material="forest">
                                <weightedcolour pattern="crowns" size="1.7">
                                    <colour value="34502e" weight="5" />
                                    <colour value="3f5d33" weight="4" />
                                    <colour value="2e472c" weight="3" />
                                    <colour value="536838" weight="1" />
                                </weightedcolour>
                            </range>
                        </wetnessbasedcolour>
                    </range>
                    <!-- Rock -->
                    <range bottom="37" top="90" gullies="-0.6" ragged="0.25" material="rock">
                        <noisycolour scale="0.16" weight="0.5" offset="3">
                            <colour value="68655f" />
                            <colour value="9d988e" />
                        </noisycolour>
                    </range>
                </slopebasedcolour>
            </range>
        </heightbasedcolour>
        <scatter name="broadleaf" density="0.15" bottom="0.204" maxslope="25" />
        <scatter name="bush" density="0.6" bottom="0.204" maxslope="35" />
        <scatter name="broadleaf" density="25" bottom="0.203" maxslope="30" minwetness="0.66" maxscale="1" />
    </terrain>
    <terrain name="Hills" mapcolour="8f9a48" material="grass">
        <edge bleed="40" crumble="14" />
        <height scale="0.03" bottom="0.25" top="0.46" offset="3" roughness="0.3" rise="70" erosion="0.22" drainage="1" hardness="0.15" />
        <heightbasedcolour>
            <!-- Shore -->
            <range bottom="0" top="0.2022">
                <sedimentbasedcolour>
                    <!-- Rocks -->
                    <range bottom="0" top="0.4" material="rock">
                        <noisycolour scale="0.8" weight="0.5" offset="4">
                            <colour value="4f4d47" />
                            <colour value="7d786c" />
                        </noisycolour>
                    </range>
                    <!-- Sand -->
                    <range bottom="0.2" top="1" material="sand">
                        <noisycolour scale="0.2" weight="0.5" offset="4">
                            <colour value="dfd3b0" />
                            <colour value="c8b992" />
                        </noisycolour>
                    </range>
                </sedimentbasedcolour>
            </range>
            <!-- Inland -->
            <range bottom="0.2011" top="1" ragged="0.004">
                <slopebasedcolour>
                    <!-- Country -->
                    <range bottom="0" top="43">
                        <wetnessbasedcolour>
                            <!-- Dry grass -->
                            <range bottom="0" top="0.24">
                                <noisycolour scale="0.06" weight="0.5" offset="2">
                                    <colour value="8a8752" />
                                    <colour value="b0a470" />
                                </noisycolour>
                            </range>
                            <!-- Grass -->
                            <range bottom="0.04" top="0.42" ragged="0.15">
                                <noisycolour scale="0.0235" weight="0.48" offset="1">
                                    <colour value="657c42" />
                                    <colour value="8c9455" />
                                </noisycolour>
                            </range>
                            <!-- Meadow -->
                            <range bottom="0.26" top="0.495" ragged="0.1">
                                <noisycolour scale="0.133" weight="0.5" offset="5">
                                    <colour value="4f703b" />
                                    <colour value="6b8746" />
                                </noisycolour>
                            </range>
                            <!-- Woods -->
                            <range bottom="0.465" top="1" ragged="0.16" shade="0.15" material="forest">
                                <weightedcolour pattern="crowns" size="1.7">
                                    <colour value="34502e" weight="5" />
                                    <colour value="3f5d33" weight="4" />
                                    <colour value="2e472c" weight="3" />
                                    <colour value="536838" weight="1" />
                                </weightedcolour>
                            </range>
                        </wetnessbasedcolour>
                    </range>
                    <!-- Rock -->
                    <range bottom="39" top="90" gullies="-0.6" ragged="0.25" material="rock">
                        <noisycolour scale="0.16" weight="0.5" offset="3">
                            <colour value="68655f" />
                            <colour value="9d988e" />
                        </noisycolour>
                    </range>
                </slopebasedcolour>
            </range>
        </heightbasedcolour>
        <scatter name="bush" density="1.5" bottom="0.204" maxslope="38" />
        <scatter name="rock" density="0.4" minslope="12" maxslope="45" minscale="0.4" maxscale="1.6" />
        <scatter name="broadleaf" density="30" bottom="0.203" maxslope="38" minwetness="0.48" />
    </terrain>
    <terrain name="Mountains" mapcolour="87807c" material="grass">
        <edge bleed="48" crumble="14" />
        <height scale="0.025" bottom="0.36" top="1" offset="4" roughness="0.3" rise="115" erosion="0.25" drainage="1" hardness="0.55" />
        <heightbasedcolour>
            <!-- Valleys -->
            <range bottom="0" top="0.46">
                <slopebasedcolour>
                    <!-- Country -->
                    <range bottom="0" top="47">
                        <wetnessbasedcolour>
                            <!-- Dry grass -->
                            <range bottom="0" top="0.24">
                                <noisycolour scale="0.06" weight="0.5" offset="2">
                                    <colour value="8a8752" />
                                    <colour value="b0a470" />
                                </noisycolour>
                            </range>
                            <!-- Grass -->
                            <range bottom="0.04" top="0.42" ragged="0.15">
                                <noisycolour scale="0.0235" weight="0.48" offset="1">
                                    <colour value="657c42" />
                                    <colour value="8c9455" />
                                </noisycolour>
                            </range>
                            <!-- Meadow -->
                            <range bottom="0.26" top="0.345" ragged="0.1">
                                <noisycolour scale="0.133" weight="0.5" offset="5">
                                    <colour value="4f703b" />
                                    <colour value="6b8746" />
                                </noisycolour>
                            </range>
                            <!-- Woods -->
                            <range bottom="0.315" top="1" ragged="0.16" shade="0.25" material="forest">
                                <weightedcolour pattern="crowns" size="1.4">
                                    <colour value="28412d" weight="5" />
                                    <colour value="2f4a31" weight="4" />
                                    <colour value="243a2b" weight="3" />
                                </weightedcolour>
                            </range>
                        </wetnessbasedcolour>
                    </range>
                    <!-- Rock -->
                    <range bottom="42" top="90" gullies="-0.6" ragged="0.2" material="rock">
                        <noisycolour scale="0.16" weight="0.5" offset="3">
                            <colour value="68655f" />
                            <colour value="9d988e" />
                        </noisycolour>
                    </range>
                </slopebasedcolour>
            </range>
            <!-- Alps -->
            <range bottom="0.44" top="0.62" gullies="-0.4" ragged="0.1">
                <slopebasedcolour>
                    <!-- Slopes -->
                    <range bottom="0" top="44">
                        <sedimentbasedcolour>
                            <!-- Turf -->
                            <range bottom="0" top="0.7">
                                <noisycolour scale="0.1" weight="0.5" offset="2">
                                    <colour value="62743f" />
                                    <colour value="8f9258" />
                                </noisycolour>
                            </range>
                            <!-- Scree -->
                            <range bottom="0.4" top="1" ragged="0.3" material="rock">
                                <noisycolour scale="0.8" weight="0.5" offset="6">
                                    <colour value="948f84" />
                                    <colour value="b8b2a5" />
                                </noisycolour>
                            </range>
                        </sedimentbasedcolour>
                    </range>
                    <!-- Crags -->
                    <range bottom="36" top="90" gullies="-0.6" ragged="0.2" material="rock">
                        <noisycolour scale="0.16" weight="0.5" offset="3">
                            <colour value="68655f" />
                            <colour value="9d988e" />
                        </noisycolour>
                    </range>
                </slopebasedcolour>
            </range>
            <!-- Heights -->
            <range bottom="0.55" top="0.645" ragged="0.15" material="rock">
                <sedimentbasedcolour>
                    <!-- Rock -->
                    <range bottom="0" top="0.6">
                        <noisycolour scale="0.16" weight="0.5" offset="3">
                            <colour value="68655f" />
                            <colour value="9d988e" />
                        </noisycolour>
                    </range>
                    <!-- Scree -->
                    <range bottom="0.2" top="1">
                        <noisycolour scale="0.8" weight="0.5" offset="6">
                            <colour value="948f84" />
                            <colour value="b8b2a5" />
                        </noisycolour>
                    </range>
                </sedimentbasedcolour>
            </range>
            <!-- Snow -->
            <range bottom="0.62" top="1" gullies="0.5" shade="0.25" ragged="0.06">
                <slopebasedcolour>
                    <!-- Snowfield -->
                    <range bottom="0" top="50" material="snow">
                        <noisycolour scale="0.133" weight="0.6" offset="5">
                            <colour value="dde4ee" />
                            <colour value="f5f6f9" />
                        </noisycolour>
                    </range>
                    <!-- Cliffs -->
                    <range bottom="43" top="90" gullies="-0.8" ragged="0.1" material="rock">
                        <noisycolour scale="0.333" weight="0.5" offset="3">
                            <colour value="57565c" />
                            <colour value="85838a" />
                        </noisycolour>
                    </range>
                </slopebasedcolour>
            </range>
        </heightbasedcolour>
        <scatter name="rock" density="2" top="0.6" maxslope="38" minsediment="0.4" minscale="0.5" maxscale="2" />
        <scatter name="conifer" density="35" bottom="0.204" top="0.48" maxslope="44" minscale="0.7" minwetness="0.33" gullies="-0.4" thinning="0.15" />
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
        <edge bleed="12" crumble="8" interlock="0.6" trough="1" />
        <heightbasedcolour>
            <!-- Ice -->
            <range bottom="0" top="0.64">
                <wetnessbasedcolour>
                    <!-- Crevasses -->
                    <range bottom="0" top="0.36">
                        <noisycolour scale="1.7" weight="0.6" offset="8">
                            <colour value="7fa6c0" />
                            <colour value="f0f6fa" />
                        </noisycolour>
                    </range>
                    <!-- Flow -->
                    <range bottom="0.16" top="0.7">
                        <noisycolour scale="0.6" weight="0.6" offset="8">
                            <colour value="b4cfe0" />
                            <colour value="f3f7fa" />
                        </noisycolour>
                    </range>
                    <!-- Moraine -->
                    <range bottom="0.54" top="1">
                        <noisycolour scale="0.8" weight="0.5" offset="6">
                            <colour value="8d8f90" />
                            <colour value="c3ced4" />
                        </noisycolour>
                    </range>
                </wetnessbasedcolour>
            </range>
            <!-- Firn -->
            <range bottom="0.5" top="1" ragged="0.15">
                <noisycolour scale="0.133" weight="0.6" offset="5">
                    <colour value="dde4ee" />
                    <colour value="f5f6f9" />
                </noisycolour>
            </range>
        </heightbasedcolour>
    </terrain>
    <terrain name="Tundra" mapcolour="a3a48c" material="grass">
        <edge bleed="56" crumble="14" interlock="0.5" />
        <height scale="0.0444" bottom="0.224" top="0.304" offset="9" shape="billowy" roughness="0.45" drainage="0.8" hardness="0.7" />
        <heightbasedcolour>
            <!-- Moss -->
            <range bottom="0" top="0.3">
                <wetnessbasedcolour>
                    <!-- Stones -->
                    <range bottom="0" top="0.16" material="rock">
                        <noisycolour scale="0.5" weight="0.5" offset="16">
                            <colour value="7d7b72" />
                            <colour value="a3a094" />
                        </noisycolour>
                    </range>
                    <!-- Heath -->
                    <range bottom="0.06" top="0.5" ragged="0.2">
                        <noisycolour scale="0.182" weight="0.5" offset="16">
                            <colour value="77734e" />
                            <colour value="9a8a66" />
                        </noisycolour>
                    </range>
                    <!-- Bog -->
                    <range bottom="0.36" top="1" ragged="0.2" material="mud">
                        <noisycolour scale="0.5" weight="0.5" offset="7">
                            <colour value="4d5c42" />
                            <colour value="6c7049" />
                        </noisycolour>
                    </range>
                </wetnessbasedcolour>
            </range>
            <!-- Snow -->
            <range bottom="0.284" top="1" gullies="0.1" shade="0.1" ragged="0.04" material="snow">
                <noisycolour scale="0.133" weight="0.6" offset="5">
                    <colour value="dde4ee" />
                    <colour value="f5f6f9" />
                </noisycolour>
            </range>
        </heightbasedcolour>
        <scatter name="rock" density="1" maxslope="35" minscale="0.3" />
    </terrain>
    <terrain name="Sea" mapcolour="3a6ea8" material="sand">
        <water kind="sea" depth="60" shelf="130" />
        <edge bleed="36" crumble="14" />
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
            <range bottom="0.1976" top="1" ragged="0.012">
                <sedimentbasedcolour>
                    <!-- Over rock -->
                    <range bottom="0" top="0.5">
                        <noisycolour scale="0.6" weight="0.5" offset="6">
                            <colour value="3f858b" />
                            <colour value="68a5a3" />
                        </noisycolour>
                    </range>
                    <!-- Over sand -->
                    <range bottom="0.2" top="1">
                        <colour value="86c4b6" />
                    </range>
                </sedimentbasedcolour>
            </range>
        </heightbasedcolour>
    </terrain>
    <terrain name="Lake" mapcolour="4f9bd1" material="mud">
        <water kind="lake" depth="24" shelf="36" />
        <edge bleed="44" crumble="12" />
        <colour value="3c7880" />
    </terrain>
    <terrain name="River" mapcolour="7cc4e8" material="mud">
        <water kind="river" depth="4" shelf="2" />
        <edge bleed="30" crumble="14" />
        <colour value="3f7688" />
    </terrain>
    <terrain name="Sea cliffs" mapcolour="a8957c" material="grass">
        <edge bleed="80" crumble="14" cliff="1" apron="1" />
        <height scale="0.05" bottom="0.264" top="0.32" offset="10" roughness="0.42" />
        <slopebasedcolour>
            <!-- Turf -->
            <range bottom="0" top="36">
                <wetnessbasedcolour>
                    <!-- Dry turf -->
                    <range bottom="0" top="0.26">
                        <noisycolour scale="0.06" weight="0.5" offset="2">
                            <colour value="8a8752" />
                            <colour value="a8a06c" />
                        </noisycolour>
                    </range>
                    <!-- Grass -->
                    <range bottom="0.06" top="0.6" ragged="0.15">
                        <noisycolour scale="0.0235" weight="0.48" offset="1">
                            <colour value="657c42" />
                            <colour value="8c9455" />
                        </noisycolour>
                    </range>
                    <!-- Hollows -->
                    <range bottom="0.35" top="1" ragged="0.1">
                        <noisycolour scale="0.133" weight="0.5" offset="5">
                            <colour value="48683a" />
                            <colour value="647f44" />
                        </noisycolour>
                    </range>
                </wetnessbasedcolour>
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
        <edge bleed="22" crumble="14" interlock="0.6" />
        <height scale="0.25" bottom="0.2024" top="0.2112" offset="1" shape="billowy" drainage="0.5" hardness="0" />
        <heightbasedcolour>
            <!-- Wet sand -->
            <range bottom="0" top="0.2016">
                <colour value="c2b590" />
            </range>
            <!-- Dry sand -->
            <range bottom="0.2004" top="0.2085">
                <noisycolour scale="0.333" weight="0.5" offset="4">
                    <colour value="dfd3b0" />
                    <colour value="cbbd96" />
                </noisycolour>
            </range>
            <!-- Dune grass -->
            <range bottom="0.206" top="1" ragged="0.015">
                <noisycolour scale="1.2" weight="0.4" offset="4">
                    <colour value="cfc39b" />
                    <colour value="9a9c66" />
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
        <edge bleed="56" crumble="14" interlock="1" />
        <heightbasedcolour>
            <!-- Shore -->
            <range bottom="0" top="0.2022">
                <sedimentbasedcolour>
                    <!-- Rocks -->
                    <range bottom="0" top="0.4" material="rock">
                        <noisycolour scale="0.8" weight="0.5" offset="4">
                            <colour value="4f4d47" />
                            <colour value="7d786c" />
                        </noisycolour>
                    </range>
                    <!-- Sand -->
                    <range bottom="0.2" top="1" material="sand">
                        <noisycolour scale="0.2" weight="0.5" offset="4">
                            <colour value="dfd3b0" />
                            <colour value="c8b992" />
                        </noisycolour>
                    </range>
                </sedimentbasedcolour>
            </range>
            <!-- Broadleaves -->
            <range bottom="0.2011" top="0.35">
                <wetnessbasedcolour>
                    <!-- Glades -->
                    <range bottom="0" top="0.01" material="grass">
                        <noisycolour scale="0.133" weight="0.5" offset="2">
                            <colour value="6d7c45" />
                            <colour value="97955c" />
                        </noisycolour>
                    </range>
                    <!-- Dry woods -->
                    <range bottom="0.001" top="0.45" ragged="0.06" shade="0.05">
                        <weightedcolour pattern="crowns" size="1.9">
                            <colour value="486236" weight="5" />
                            <colour value="566e3a" weight="4" />
                            <colour value="3e5832" weight="3" />
                            <colour value="6c7840" weight="1" />
                        </weightedcolour>
                    </range>
                    <!-- Damp woods -->
                    <range bottom="0.2" top="1" ragged="0.2" shade="0.3">
                        <weightedcolour pattern="crowns" size="1.9">
                            <colour value="2c492c" weight="5" />
                            <colour value="365530" weight="4" />
                            <colour value="27402a" weight="3" />
                        </weightedcolour>
                    </range>
                </wetnessbasedcolour>
            </range>
            <!-- Conifers -->
            <range bottom="0.29" top="0.51" ragged="0.3" shade="0.2">
                <slopebasedcolour>
                    <!-- Canopy -->
                    <range bottom="0" top="48">
                        <wetnessbasedcolour>
                            <!-- Glades -->
                            <range bottom="0" top="0.01" material="grass">
                                <noisycolour scale="0.133" weight="0.5" offset="2">
                                    <colour value="6d7c45" />
                                    <colour value="97955c" />
                                </noisycolour>
                            </range>
                            <!-- Dry woods -->
                            <range bottom="0.001" top="0.45" ragged="0.06" shade="0.05">
                                <weightedcolour pattern="crowns" size="1.4">
                                    <colour value="365033" weight="5" />
                                    <colour value="415a37" weight="4" />
                                    <colour value="2e472f" weight="3" />
                                </weightedcolour>
                            </range>
                            <!-- Damp woods -->
                            <range bottom="0.2" top="1" ragged="0.2" shade="0.3">
                                <weightedcolour pattern="crowns" size="1.4">
                                    <colour value="28412d" weight="5" />
                                    <colour value="2f4a31" weight="4" />
                                    <colour value="243a2b" weight="3" />
                                </weightedcolour>
                            </range>
                        </wetnessbasedcolour>
                    </range>
                    <!-- Crags -->
                    <range bottom="44" top="90" gullies="-0.6" ragged="0.2" material="rock">
                        <noisycolour scale="0.16" weight="0.5" offset="3">
                            <colour value="68655f" />
                            <colour value="9d988e" />
                        </noisycolour>
                    </range>
                </slopebasedcolour>
            </range>
            <!-- Above the trees -->
            <range bottom="0.49" top="1" gullies="-0.4" ragged="0.2">
                <slopebasedcolour>
                    <!-- Turf -->
                    <range bottom="0" top="42" material="grass">
                        <noisycolour scale="0.1" weight="0.5" offset="2">
                            <colour value="62743f" />
                            <colour value="8f9258" />
                        </noisycolour>
                    </range>
                    <!-- Rock -->
                    <range bottom="34" top="90" gullies="-0.6" ragged="0.2" material="rock">
                        <noisycolour scale="0.16" weight="0.5" offset="3">
                            <colour value="68655f" />
                            <colour value="9d988e" />
                        </noisycolour>
                    </range>
                </slopebasedcolour>
            </range>
        </heightbasedcolour>
        <scatter name="broadleaf" density="35" bottom="0.203" top="0.33" maxslope="40" minwetness="0.005" />
        <scatter name="conifer" density="45" bottom="0.3" top="0.52" maxslope="45" minscale="0.7" minwetness="0.005" gullies="-0.4" thinning="0.25" />
        <scatter name="bush" density="16" bottom="0.203" top="0.42" maxslope="40" minwetness="0.005" minscale="0.5" maxscale="1.3" />
    </terrain>
    <terrain name="Desert" mapcolour="dcc08a" material="sand">
        <edge bleed="90" crumble="14" interlock="0.25" />
        <height scale="0.03" bottom="0.216" top="0.29" offset="6" roughness="0.42" drainage="1" hardness="0.2" />
        <wetnessbasedcolour>
            <!-- Stones -->
            <range bottom="0" top="0.26" material="dirt">
                <noisycolour scale="0.286" weight="0.5" offset="12">
                    <colour value="8f6b4b" />
                    <colour value="b48f68" />
                </noisycolour>
            </range>
            <!-- Gravel -->
            <range bottom="0.06" top="0.62" ragged="0.15">
                <noisycolour scale="0.08" weight="0.5" offset="11">
                    <colour value="b8956a" />
                    <colour value="d0b389" />
                </noisycolour>
            </range>
            <!-- Washes -->
            <range bottom="0.42" top="0.8" ragged="0.1">
                <noisycolour scale="0.5" weight="0.5" offset="13">
                    <colour value="d2bc95" />
                    <colour value="e0cfab" />
                </noisycolour>
            </range>
            <!-- Scrub -->
            <range bottom="0.72" top="1" ragged="0.15">
                <noisycolour scale="1.4" weight="0.5" offset="7">
                    <colour value="7d7d52" />
                    <colour value="c2b48c" />
                </noisycolour>
            </range>
        </wetnessbasedcolour>
        <scatter name="bush" density="6" maxslope="20" minwetness="0.6" minscale="0.4" maxscale="0.8" />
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
    <terrain name="Badlands" mapcolour="d98c6a" material="dirt">
        <edge bleed="40" crumble="14" />
        <height scale="0.03" bottom="0.26" top="0.6" offset="11" roughness="0.3" rise="80" erosion="0.5" drainage="1" hardness="0.15" />
        <sedimentbasedcolour>
            <!-- Beds -->
            <range bottom="0" top="0.7" material="rock">
                <heightbasedcolour>
                    <!-- Clay -->
                    <range bottom="0" top="0.28" ragged="0.02">
                        <noisycolour scale="0.133" weight="0.5" offset="14">
                            <colour value="b58a60" />
                            <colour value="c9a276" />
                        </noisycolour>
                    </range>
                    <!-- Red beds -->
                    <range bottom="0.272" top="0.32" ragged="0.02">
                        <noisycolour scale="0.133" weight="0.5" offset="14">
                            <colour value="96492f" />
                            <colour value="b0623e" />
                        </noisycolour>
                    </range>
                    <!-- Ash -->
                    <range bottom="0.316" top="0.336" ragged="0.02">
                        <noisycolour scale="0.133" weight="0.5" offset="14">
                            <colour value="bf9670" />
                            <colour value="d2b08a" />
                        </noisycolour>
                    </range>
                    <!-- Sandstone -->
                    <range bottom="0.332" top="0.39" ragged="0.02">
                        <noisycolour scale="0.133" weight="0.5" offset="14">
                            <colour value="a85634" />
                            <colour value="c4774a" />
                        </noisycolour>
                    </range>
                    <!-- Marl -->
                    <range bottom="0.386" top="0.41" ragged="0.02">
                        <noisycolour scale="0.133" weight="0.5" offset="14">
                            <colour value="c0905f" />
                            <colour value="d0a878" />
                        </noisycolour>
                    </range>
                    <!-- Shale -->
                    <range bottom="0.406" top="0.46" ragged="0.02">
                        <noisycolour scale="0.133" weight="0.5" offset="14">
                            <colour value="7d4638" />
                            <colour value="9c5c42" />
                        </noisycolour>
                    </range>
                    <!-- Cap rock -->
                    <range bottom="0.452" top="1" ragged="0.02">
                        <noisycolour scale="0.133" weight="0.5" offset="14">
                            <colour value="b98558" />
                            <colour value="d6b080" />
                        </noisycolour>
                    </range>
                </heightbasedcolour>
            </range>
            <!-- Washes -->
            <range bottom="0.3" top="1" material="sand">
                <noisycolour scale="0.5" weight="0.5" offset="13">
                    <colour value="c4a377" />
                    <colour value="dbc59e" />
                </noisycolour>
            </range>
        </sedimentbasedcolour>
        <scatter name="bush" density="2" maxslope="20" minwetness="0.6" minscale="0.4" maxscale="0.8" />
    </terrain>
    <terrain name="Farmland" mapcolour="d8b955" cover="true" material="field">
        <edge bleed="14" crumble="7" interlock="1" />
        <wetnessbasedcolour>
            <!-- Farms -->
            <range bottom="0" top="0.69">
                <slopebasedcolour>
                    <!-- Fields -->
                    <range bottom="0" top="22">
                        <weightedcolour pattern="fields" size="10">
                            <colour value="748a4a" weight="5" />
                            <colour value="939a5c" weight="4" />
                            <colour value="b0a673" weight="3" />
                            <colour value="5f7a42" weight="4" />
                            <colour value="8c7c5a" weight="1.5" />
                        </weightedcolour>
                    </range>
                    <!-- Pasture -->
                    <range bottom="18" top="90" material="grass">
                        <noisycolour scale="0.133" weight="0.5" offset="2">
                            <colour value="66744a" />
                            <colour value="948d62" />
                        </noisycolour>
                    </range>
                </slopebasedcolour>
            </range>
            <!-- Woods -->
            <range bottom="0.66" top="1" ragged="0.16" material="forest">
                <weightedcolour pattern="crowns" size="1.7">
                    <colour value="34502e" weight="5" />
                    <colour value="3f5d33" weight="4" />
                    <colour value="2e472c" weight="3" />
                    <colour value="536838" weight="1" />
                </weightedcolour>
            </range>
        </wetnessbasedcolour>
        <scatter name="broadleaf" density="25" bottom="0.203" maxslope="30" minwetness="0.68" maxscale="1" />
    </terrain>
    <terrain name="Road" mapcolour="4a4640" cover="true" follow="20" material="dirt">
        <edge bleed="9" crumble="0" />
        <noisycolour scale="0.4" weight="0.5" offset="17">
            <colour value="9d947f" />
            <colour value="b0a690" />
        </noisycolour>
    </terrain>
    <terrain name="Village" mapcolour="c9705f" cover="true" follow="100" material="grass">
        <edge bleed="16" crumble="3" />
        <noisycolour scale="1.2" weight="0.45" offset="18">
            <colour value="657c42" />
            <colour value="94935e" />
        </noisycolour>
        <scatter name="house" density="8" maxslope="18" minscale="0.9" maxscale="1.1" roadside="8" />
        <scatter name="broadleaf" density="4" minscale="0.5" maxscale="0.9" />
        <scatter name="bush" density="8" minscale="0.5" />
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
    <streams catchment="0.5" />
</equislandscape>
