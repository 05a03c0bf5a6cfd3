<?xml version="1.0" encoding="UTF-8"?>
<!-- Heights run from 0 (minheight) to 1 (maxheight), so sea level, 0 m, is at 0.1. -->
<equislandscape terrainmap="classic_map.png" hfsmooth="3" minheight="-100" maxheight="900">
    <terrain name="Plain" mapcolour="b5d171">
        <edge bleed="28" crumble="12" />
        <height scale="0.02" bottom="0.115" top="0.16" offset="1" />
        <heightbasedcolour>
            <!-- Shallows -->
            <range bottom="0" top="0.098">
                <colour value="4a9fae" />
            </range>
            <!-- Beach -->
            <range bottom="0.102" top="0.116">
                <colour value="dccfa0" />
            </range>
            <!-- Grass -->
            <range bottom="0.108" top="1">
                <noisycolour scale="0.04" weight="0.45" offset="1">
                    <colour value="769c48" />
                    <colour value="aeb666" />
                </noisycolour>
            </range>
        </heightbasedcolour>
    </terrain>
    <terrain name="Sea" mapcolour="3a6ea8">
        <edge bleed="50" crumble="16" />
        <height scale="0.02" bottom="0.045" top="0.06" offset="2" />
        <heightbasedcolour>
            <!-- Deep water -->
            <range bottom="0" top="0.045">
                <colour value="1d4670" />
            </range>
            <!-- Shallows -->
            <range bottom="0.096" top="0.098">
                <colour value="3f93a8" />
            </range>
            <!-- Beach -->
            <range bottom="0.102" top="0.116">
                <colour value="dccfa0" />
            </range>
            <!-- Grass -->
            <range bottom="0.108" top="1">
                <colour value="86a052" />
            </range>
        </heightbasedcolour>
    </terrain>
    <terrain name="Sand" mapcolour="e8d08f">
        <edge bleed="20" crumble="12" />
        <height scale="0.16" bottom="0.115" top="0.138" offset="3" />
        <heightbasedcolour>
            <!-- Shallows -->
            <range bottom="0" top="0.098">
                <colour value="4a9fae" />
            </range>
            <!-- Dunes -->
            <range bottom="0.102" top="1">
                <noisycolour scale="0.06" weight="0.5" offset="3">
                    <colour value="dfd1a0" />
                    <colour value="cdb67c" />
                </noisycolour>
            </range>
        </heightbasedcolour>
    </terrain>
    <terrain name="Forest" mapcolour="2f6b3c">
        <edge bleed="9" crumble="16" />
        <height scale="0.05" bottom="0.125" top="0.175" offset="4" />
        <noisycolour scale="0.7" weight="0.5" offset="4">
            <colour value="264a26" />
            <colour value="4b7135" />
        </noisycolour>
    </terrain>
    <terrain name="Hills" mapcolour="8f9a48">
        <edge bleed="40" crumble="16" />
        <height scale="0.055" bottom="0.15" top="0.33" offset="5" />
        <noisycolour scale="0.08" weight="0.45" offset="5">
            <colour value="587f3a" />
            <colour value="8f9552" />
        </noisycolour>
    </terrain>
    <terrain name="Mountain" mapcolour="87807c">
        <edge bleed="60" crumble="16" />
        <height scale="0.06" bottom="0.36" top="1" offset="6" />
        <heightbasedcolour>
            <!-- Meadow -->
            <range bottom="0" top="0.42">
                <noisycolour scale="0.1" weight="0.5" offset="6">
                    <colour value="587a3c" />
                    <colour value="85884f" />
                </noisycolour>
            </range>
            <!-- Rock -->
            <range bottom="0.3" top="0.7">
                <noisycolour scale="0.2" weight="0.5" offset="7">
                    <colour value="6c655d" />
                    <colour value="989085" />
                </noisycolour>
            </range>
            <!-- Snow -->
            <range bottom="0.64" top="1">
                <noisycolour scale="0.1" weight="0.6" offset="8">
                    <colour value="dbe2ea" />
                    <colour value="fbfcfd" />
                </noisycolour>
            </range>
        </heightbasedcolour>
    </terrain>
</equislandscape>
