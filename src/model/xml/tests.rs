use proptest::prelude::*;

use super::{Fault, files_named_in, read, write};
use crate::foundation::Rgb;
use crate::model::{Description, Texture};
use crate::testing::{seeded, xml_text};

const CLEAN: &str = r#"<equislandscape terrainmap="map.png" hfsmooth="2.5">
<terrain name="Forêt" mapcolour="ff0000">
<height scale="0.03" top="0.5"/>
<heightbasedcolour><range bottom="0" top="1"><colour value="(1,2,3)"/></range></heightbasedcolour>
</terrain>
</equislandscape>"#;

fn description(text: &str) -> Description {
    read(text.as_bytes()).unwrap().description
}

fn fault(text: &str) -> Fault {
    read(text.as_bytes()).unwrap_err()
}

#[test]
fn defaults_are_those_of_the_format() {
    let noisy = "<edge/><height/><noisycolour><colour value='000000'/><colour value='ffffff'/></noisycolour>";
    let read = description(&xml_text("", &[noisy]));
    let terrain = &read.terrains[0];
    let Some(Texture::Noisy(noisy)) = &terrain.texture else {
        panic!("not noisy")
    };
    let (edge, height) = (&terrain.edge, &terrain.height);
    assert_eq!((read.smoothing_px, read.cell_size_m), (0.0, 10.0));
    assert_eq!((read.span.min_m, read.span.max_m), (0.0, 800.0));
    assert_eq!(read.seed, 0);
    assert_eq!((edge.bleed_px, edge.crumble_px), (0.0, 0.0));
    assert_eq!(
        (height.scale, height.bottom, height.top, height.offset),
        (1.0, 0.0, 1.0, 0.0)
    );
    assert_eq!((noisy.scale, noisy.weight, noisy.offset), (1.0, 0.5, 0.0));
}

#[test]
fn ordinary_spellings_read_like_the_clean_one() {
    let utf16 = |bytes: fn(u16) -> [u8; 2], bom: &str| -> Vec<u8> {
        let text = format!("{bom}{CLEAN}");
        text.encode_utf16().flat_map(bytes).collect()
    };
    let latin1 = |text: &str| -> Vec<u8> { text.chars().map(|c| c as u8).collect() };
    let respelt = |from: &str, to: &str| CLEAN.replace(from, to).into_bytes();
    for bytes in [
        format!("\u{feff}{CLEAN}").into_bytes(),
        utf16(u16::to_le_bytes, "\u{feff}"),
        utf16(u16::to_be_bytes, "\u{feff}"),
        utf16(u16::to_le_bytes, ""),
        latin1(CLEAN),
        latin1(&format!(
            "<?xml version='1.0' encoding='ISO-8859-1'?>{CLEAN}"
        )),
        format!("<?xml version='1.0' encoding='UTF-16'?>{CLEAN}").into_bytes(),
        respelt("\n", "\r\n"),
        respelt("ff0000", "#FF0000"),
        respelt("(1,2,3)", " ( 1, 2, 3 ) "),
        respelt("colour", "color"),
        respelt("<terrain name", "<Terrain NAME"),
        respelt("0.03", "0,03"),
        respelt("0.03", " 3e-2 "),
        respelt("heightbasedcolour", "heightbasedtexture"),
        respelt("hfsmooth", "version='1' hfsmooth"),
    ] {
        let parsed = read(&bytes).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        assert_eq!(parsed.description, description(CLEAN), "{text}");
        assert_eq!(parsed.warnings, []);
    }
}

#[test]
fn a_texture_wrapper_is_read_through() {
    let text = xml_text("", &["<texture><colour value='010203'/></texture>"]);
    let terrain = &description(&text).terrains[0];
    assert_eq!(terrain.shown_texture().mean_colour(0.0), Rgb([1, 2, 3]));
}

#[test]
fn bad_input_names_its_line_its_value_and_what_is_allowed() {
    let root = |attributes| xml_text(attributes, &[""]);
    let second = |children| xml_text("", &["", children]);
    for (text, line, words) in [
        (
            root("version='3'"),
            1,
            r#"version="3": this file is from a newer Landbrush"#,
        ),
        (
            root("\n\ncellsize='0'"),
            3,
            r#"cellsize="0": it must be a number from"#,
        ),
        (
            root("minheight='800'"),
            1,
            "minheight (800) must be below maxheight (800)",
        ),
        (root("maxheight='1,500'"), 1, "write either 1500 or 1.5"),
        (root("hfsmooth='1001'"), 1, "from 0 to 1000"),
        (root("seed='1.5'"), 1, "whole number"),
        (
            second("<edge bleed='-1'/>"),
            3,
            r#"bleed="-1": it must be a number from 0 to 1000"#,
        ),
        (second("<edge crumble='NaN'/>"), 3, r#"crumble="NaN""#),
        (second("<height top='inf'/>"), 3, r#"top="inf""#),
        (second("<height scale='-2'/>"), 3, r#"scale="-2""#),
        (
            second("<height bottom='0.6' top='0.5'/>"),
            3,
            "bottom (0.6) must not be above top (0.5)",
        ),
        (second("<edge/><edge/>"), 3, "second edge"),
        (second("<edge bleed='1' Bleed='2'/>"), 3, "Bleed twice"),
        (second("<colour value='green'/>"), 3, "six hex digits"),
        (
            second("<colour valeu='000000'/>"),
            3,
            "is valeu a misspelling?",
        ),
        (
            second("<noisycolour><colour value='000000'/></noisycolour>"),
            3,
            "exactly two",
        ),
        (
            second("<heightbasedcolour><rnage/></heightbasedcolour>"),
            3,
            "did you mean range?",
        ),
        (
            second("<heightbasedcolour><range top='1'/></heightbasedcolour>"),
            3,
            "needs bottom",
        ),
        (
            second("<edge>"),
            3,
            "<edge> from line 3 is still open at </terrain>",
        ),
        (
            second("").replace("ffffff", "000000"),
            3,
            r#""t0" and "t1" both have mapcolour="000000""#,
        ),
        (xml_text("", &[]), 1, "1 to 255 <terrain> elements, not 0"),
        ("<equislandscape/>".to_owned(), 1, "needs terrainmap"),
        ("\n<svg/>".to_owned(), 2, "found <svg>"),
        (String::new(), 1, "not a landscape file"),
    ] {
        let fault = fault(&text);
        let message = &fault.message;
        assert!(message.contains(words), "{message:?} lacks {words:?}");
        assert_eq!(fault.line, line, "{message}");
        assert_eq!(fault.line, line, "{}", fault.message);
    }
}

#[test]
fn limits_are_enforced_at_their_edge() {
    let terrains = |count: u32| {
        let terrain = |i: u32| format!("<terrain name='t' mapcolour='{:06x}'/>", i * 997);
        let all: String = (0..count).map(terrain).collect();
        format!("<equislandscape terrainmap='m'>{all}</equislandscape>")
    };
    assert_eq!(description(&terrains(255)).terrains.len(), 255);
    assert!(fault(&terrains(256)).message.contains("not 256"));

    let nested = |depth: usize| {
        let children = "<a>".repeat(depth - 2) + &"</a>".repeat(depth - 2);
        xml_text("", &[&children])
    };
    assert_eq!(description(&nested(32)).terrains.len(), 1);
    assert!(fault(&nested(33)).message.contains("32 deep"));
    let padded = CLEAN.to_owned() + &" ".repeat(4 << 20);
    assert!(fault(&padded).message.contains("4 MB"));
}

#[test]
fn bad_additions_say_what_is_allowed() {
    for (children, words) in [
        (
            "<water kind='pond'/>",
            r#"kind="pond": it must be one of sea, lake, river"#,
        ),
        ("<water/>", "<water> needs kind"),
        ("cover='maybe'>", "it must be true or false"),
        ("follow='3'><water kind='sea'/>", "remove follow"),
        ("<height shape='round'/>", "one of smooth, ridged"),
        ("<height erosion='2'/>", "from 0 to 1"),
        (
            "<weightedcolour><colour value='000000' weight='0'/></weightedcolour>",
            "every weight",
        ),
        (
            "<slopebasedcolour><range bottom='0' top='91'/></slopebasedcolour>",
            "from 0 to 90",
        ),
    ] {
        let message = fault(&xml_text("", &[children])).message;
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn entities_are_never_expanded() {
    let doctype = r#"<!DOCTYPE equislandscape [<!ENTITY big "boom">]>"#;
    let declared = format!("{doctype}{CLEAN}");
    assert!(write(&description(&declared), &"map.png".into()).contains(doctype));
    let used = declared.replace("Forêt", "&big;");
    assert!(fault(&used).message.contains("not expanded"));
}

#[test]
fn warnings_give_the_line_and_the_likely_spelling() {
    let misspelt = "<edge blead='3'/>\n<heigth/>\n<height top='1.5'/>";
    let text = xml_text("", &[misspelt, ""]).replace("ffffff", "000001");
    let parsed = read(text.as_bytes()).unwrap();
    let expected = [
        (2, "did you mean bleed?"),
        (3, "did you mean height?"),
        (4, "is read as 1"),
        (5, "nearly the same"),
    ];
    assert_eq!(parsed.warnings.len(), expected.len());
    for (warning, (line, words)) in parsed.warnings.iter().zip(expected) {
        assert!(
            warning.line == line && warning.message.contains(words),
            "{warning:?}"
        );
    }
    let height = &parsed.description.terrains[0].height;
    assert_eq!((height.bottom, height.top), (0.0, 1.0));
}

#[test]
fn comments_and_unknown_markup_survive_and_move_with_their_terrain() {
    let kept = [
        "<!-- a -->",
        "x='say \"hi\"'",
        "<!-- b\n  b -->",
        "<mine n='1'>&amp;<deep/></mine>",
        "loose &lt; text",
        "y=\"2\"",
        "<!-- c -->",
        "<!-- z -->",
    ];
    let [prolog, odd, above, mine, text, own, inner, epilogue] = kept;
    let source = format!(
        "{prolog}<equislandscape terrainmap='m' {odd}>{above}<terrain name='one' mapcolour='000000'>{mine}{text}\
         <texture {own}><colour value='010101'>{inner}</colour></texture></terrain>\
         <terrain name='two' mapcolour='ffffff'/></equislandscape>{epilogue}"
    );
    let mut read = description(&source);
    let written = write(&read, &"m".into());
    let places = kept.map(|piece| {
        written
            .find(piece)
            .unwrap_or_else(|| panic!("{piece} is lost"))
    });
    assert!(places.is_sorted());
    assert_eq!(write(&description(&written), &"m".into()), written);

    read.terrains.reverse();
    let written = write(&read, &"m".into());
    assert!(written.find("two") < written.find(above) && written.find(above) < written.find("one"));
}

#[test]
fn a_classic_file_stays_classic() {
    let written = write(&description(CLEAN), &"map.png".into());
    assert!(
        written.contains(r#"<equislandscape terrainmap="map.png" hfsmooth="2.5">"#),
        "{written}"
    );
}

#[test]
fn a_broken_landscape_still_names_its_map() {
    assert_eq!(files_named_in(&CLEAN.as_bytes()[..70]), ["map.png"]);
    assert!(files_named_in(b"<other terrainmap='map.png'/>").is_empty());
    let cut = b"<equislandscape terrainmap='a.png'><terrain><height Image='b&amp;c.tif'/><edge ";
    assert_eq!(files_named_in(cut), ["a.png", "b&c.tif"]);
}

fn any_terrain_children() -> impl Strategy<Value = String> {
    let heights = || {
        (0.0..=1.0, 0.0..=1.0)
            .prop_map(|(a, b): (f64, f64)| format!("bottom='{}' top='{}'", a.min(b), a.max(b)))
    };
    let plain = || {
        any::<[u8; 3]>().prop_map(|[r, g, b]| format!("<!--{r}--><colour value='({r},{g},{b})'/>"))
    };
    let noisy = move || {
        (0.0..9.0, 0.0..=1.0, -9e9..9e9, plain(), plain()).prop_map(|(scale, weight, offset, a, b)| {
            format!("<noisycolour scale='{scale}' weight='{weight}' offset='{offset}'>{a}{b}</noisycolour>")
        })
    };
    let weighted = (0.1..99.0, 0.1..9.0, prop::sample::select(&["squares", "Fields", "crowns"][..])).prop_map(|(size, weight, pattern)| {
format!("<weightedcolour size='{size}' pattern='{pattern}'><colour value='010203' weight='{weight}'/><colour value='ffffff'/></weightedcolour>")
});
    let texture = prop_oneof![plain(), noisy(), weighted].prop_recursive(3, 9, 3, move |inner| {
        let range = (heights(), -1.0..=1.0, inner).prop_map(|(h, by, inner): (_, f64, _)| {
            format!(
                "<range {h} gullies='{by}' ragged='{}'>{inner}</range>",
                by.max(0.0)
            )
        });
        (
            prop::collection::vec(range, 1..4),
            prop::sample::select(&["height", "slope"][..]),
        )
            .prop_map(|(r, by)| format!("<{by}basedcolour>{}</{by}basedcolour>", r.concat()))
    });
    let kind = prop::sample::select(
        &[
            "",
            "cover='true'>",
            "follow='12.5'>",
            "<water kind='sea' level='-3' depth='9' shelf='4'/>",
            "<water kind='River'/>",
        ][..],
    );
    let shape = prop::sample::select(
        &[
            "smooth", "ridged", "billowy", "dunes", "terraced", "volcanic",
        ][..],
    );
    (kind, 0.0..=1000.0, 0..=1000, heights(), 0.0..=1.0, shape, prop::option::of(texture)).prop_map(|(kind, bleed, crumble, heights, share, shape, texture)| {
format!("{kind}<edge bleed='{bleed}' crumble='{crumble}' interlock='{share}'/>{}<height {heights} scale='{share}' offset='{crumble}' shape='{shape}' roughness='{share}' rise='{bleed}' erosion='{share}'/>", texture.unwrap_or_default())
})
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn any_description_round_trips(
        (smooth, cell, min, seed) in (0.0..=1000.0, 0.001..500.0, -9000.0..700.0, -9_000_000_000_000_000_i64..9_000_000_000_000_000),
        terrains in prop::collection::vec(any_terrain_children(), 1..=4),
        name in "[\\PC\t\n\r<>&\"']{0,12}",
    ) {
        let root = format!("hfsmooth='{smooth}' cellsize='{cell}' minheight='{min}' seed='{seed}'");
        let mut original = description(&xml_text(&root, &terrains.iter().map(String::as_str).collect::<Vec<_>>()));
        prop_assert_eq!(original.seed, seed);
        original.terrains[0].name.clone_from(&name);
        let reference = format!("{name}.png");
        let parsed = read(write(&original, &reference.as_str().into()).as_bytes()).unwrap();
        prop_assert_eq!(parsed.description, original);
        prop_assert_eq!(&parsed.maps.layers.as_slice()[0], &reference);
    }
}

proptest! {
    #![proptest_config(seeded(4096))]

    #[test]
    fn a_damaged_file_is_refused_or_can_be_saved_again(
        damage in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(&b"<>/&\"'= !-?\n\0\xffa1"[..])), 1..4),
    ) {
        let mut bytes = format!("<!-- c -->{CLEAN}").into_bytes();
        for (at, byte) in damage {
            *at.get_mut(&mut bytes) = byte;
        }
        match read(&bytes) {
            Ok(parsed) => {
                let written = write(&parsed.description, &"m".into());
                prop_assert_eq!(write(&description(&written), &"m".into()), written);
            }
            Err(fault) => prop_assert!((1..=10).contains(&fault.line)),
        }
    }
}

#[test]
fn materials_scatters_and_the_export_come_back_as_written() {
    let text = r#"<?xml version="1.0" encoding="UTF-8"?>
<equislandscape terrainmap="m.png" hfsmooth="0">
    <terrain name="Wood" mapcolour="00ff00" material="forest">
        <slopebasedcolour>
            <range bottom="0" top="90" material="rock">
                <colour value="808080" />
            </range>
        </slopebasedcolour>
        <!-- Old -->
        <scatter name="oak" density="12.5" top="0.5" maxslope="30" minscale="2" maxscale="2" figure="bush" />
        <scatter name="pine" density="0" />
    </terrain>
    <!-- Nightly -->
    <export preset="unity" size="2049" texturesize="1023" height="raw16" with="normal,mesh" triangles="9000" tiles="2x2" printwidth="90" out="../game" />
</equislandscape>
"#;
    let loose = text
        .replace("normal,mesh", "Mesh, normal")
        .replace("unity", "Unity")
        .replace(r#" maxscale="2""#, "");
    let parsed = read(loose.as_bytes()).unwrap();
    assert_eq!(write(&parsed.description, &parsed.maps), text);
    assert_eq!(parsed.warnings, []);
    for (right, wrong, words) in [
        ("unity", "unty", "one of native, unity"),
        ("normal,mesh", "normal,mush", "with=\"mush\""),
        ("2x2", "0x2", "like 4x2"),
        ("12.5", "-1", "from 0 to 100000"),
        (
            "maxscale=\"2\"",
            "maxscale=\"1\"",
            "minscale (2) must not be above maxscale (1)",
        ),
        (" density=\"0\"", "", "needs density"),
        (
            "<!-- Nightly -->",
            "<export preset='unity'/>",
            "a second <export> for unity",
        ),
    ] {
        let fault = read(text.replace(right, wrong).as_bytes()).unwrap_err();
        assert!(fault.message.contains(words), "{}", fault.message);
    }
}
