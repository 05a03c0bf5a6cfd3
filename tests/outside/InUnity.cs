// Chooses the importer's menu item among the stand-ins and reports on the scene, and then imports a later export over a user's changes.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;
using UnityEngine.SceneManagement;

static class InUnity
{
    const float Depth = 10000;

    static IEnumerable<Transform> Below(Transform node) => node.Cast<Transform>().SelectMany(child => new[] { child }.Concat(Below(child)));

    static List<T> Parts<T>(Transform root) where T : class
    {
        T part;
        return Below(root).Select(node => node.gameObject.TryGetComponent(out part) ? part : null).Where(own => own != null).ToList();
    }

    static float[] OnMap(Vector3 point) => new[] { point.x, point.y, Depth - point.z };

    // A cell is cut from its south-west corner to its north-east one.
    static float Ground(TerrainData data, Vector3 share)
    {
        var last = data.heightmapResolution - 1;
        int x = Math.Min((int)(share.x * last), last - 1), z = Math.Min((int)(share.z * last), last - 1);
        float east = share.x * last - x, north = share.z * last - z, first = data.heights[z, x], third = data.heights[z + 1, x + 1];
        var second = east > north ? data.heights[z, x + 1] : data.heights[z + 1, x];
        return first + Math.Max(east, north) * (second - first) + Math.Min(east, north) * (third - second);
    }

    static Dictionary<string, object> Measure(Transform root)
    {
        var terrains = Parts<Terrain>(root);
        var (corner, data, south) = (terrains[0].transform.localPosition, terrains[0].terrainData, terrains[2].terrainData);
        var side = data.heightmapResolution;
        var top = Enumerable.Range(0, side * side).OrderBy(at => data.heights[at / side, at % side]).Last();
        var layers = Enumerable.Range(0, data.terrainLayers.Length);
        var heaviest = layers.OrderBy(layer => data.weights[Math.Min(top / side, side - 2), Math.Min(top % side, side - 2), layer]).Last();
        var gaps = terrains.Select(own => own.terrainData).SelectMany(own => own.treeInstances.Select(tree => Math.Abs(Ground(own, tree.position) - tree.position.y) * own.size.y)).ToList();
        var (marker, bridge) = (Below(root).First(node => node.name == "spawn"), Parts<MeshCollider>(root)[0].sharedMesh.vertices);
        // A model's front is mirrored to -z, and a positive turn is clockwise from above.
        var radians = marker.localRotation.yaw * Mathf.Deg2Rad;
        return new Dictionary<string, object>
        {
            ["objects"] = gaps.Count,
            ["nodes"] = Below(root).Count(),
            ["on_ground"] = gaps.Average(gap => gap < 0.1 ? 1.0 : 0.0),
            ["peak"] = OnMap(new Vector3(corner.x + top % side * data.size.x / (side - 1), corner.y + data.heights[top / side, top % side] * data.size.y, corner.z + top / side * data.size.z / (side - 1))),
            ["at_peak"] = AssetDatabase.GetAssetPath(data.terrainLayers[heaviest].diffuseTexture).Split('_').Reverse().ElementAt(1),
            ["weights_off"] = Enumerable.Range(0, side - 1).Max(at => Math.Abs(layers.Sum(layer => data.weights[at, at, layer]) - 1)),
            ["seam_m"] = Math.Abs(terrains[2].transform.localPosition.z + south.size.z - corner.z) + Enumerable.Range(0, side).Max(x => Math.Abs(data.heights[0, x] - south.heights[side - 1, x])),
            ["marker"] = OnMap(marker.localPosition),
            ["marker_front"] = new[] { -Math.Sin(radians), 0, Math.Cos(radians) },
            ["bridge"] = OnMap(new Vector3(bridge.Average(point => point.x), 0, bridge.Average(point => point.z))),
            ["names"] = Below(root).Select(node => node.name).Where(name => !name.StartsWith("stream")).ToList(),
            ["roots"] = SceneManager.GetActiveScene().GetRootGameObjects().Length,
        };
    }

    static void Main(string[] arguments)
    {
        // It has a decimal comma.
        CultureInfo.CurrentCulture = new CultureInfo("de-DE");
        Directory.SetCurrentDirectory(arguments[0]);
        Landbrush.Importer.ImportAll();
        var root = SceneManager.GetActiveScene().GetRootGameObjects().First(own => own.name == arguments[2]).transform;
        var (seen, data) = (Measure(root), Parts<Terrain>(root)[0].terrainData);
        var (shed, tree, layer) = (new GameObject("Shed"), new GameObject("Own tree"), new TerrainLayer());
        shed.transform.SetParent(Below(root).First(node => node.name == "gone"), false);
        // They lie where Unity puts copies of ours.
        data.treePrototypes[0].prefab = PrefabUtility.SaveAsPrefabAsset(tree, $"Assets/Isle/{root.name}_assets/Own.prefab");
        AssetDatabase.CreateAsset(data.terrainLayers[1] = layer, $"Assets/Isle/{root.name}_assets/Own.terrainlayer");
        Func<int[]> counts = () => new[] { Below(root).Count(), AssetDatabase.All.Count, data.treePrototypes.Length, data.terrainLayers.Length, data.treeInstances.Length };
        var (before, names) = (counts(), Below(root).Select(node => node.name).ToList());
        foreach (var file in Directory.GetFiles(arguments[1]))
            File.Copy(file, $"Assets/Isle/{Path.GetFileName(file)}", true);
        Landbrush.Importer.ImportAll();
        seen["added"] = Enumerable.Range(0, before.Length).Where(index => counts()[index] > before[index]).ToList();
        seen["removed"] = names.Except(Below(root).Select(node => node.name)).ToList();
        seen["kept"] = new Dictionary<string, bool>
        {
            ["object"] = Below(root).Contains(shed.transform),
            ["tree"] = data.treePrototypes[0].prefab == tree && data.treeInstances.Any(own => own.prototypeIndex == 0),
            ["material"] = data.terrainLayers[1] == layer,
        };
        Console.WriteLine($"REPORT {JsonUtility.ToJson(seen)}");
    }
}
