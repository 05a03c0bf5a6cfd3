use super::{flat, mean, painted, uniform};

/// The red of flat ground at `height`, under ranges of (bottom, top, red).
fn red_at(height: f64, ranges: &[(f64, f64, u8)]) -> u8 {
    let range = |(bottom, top, red): &(f64, f64, u8)| {
        format!("<range bottom='{bottom}' top='{top}'><colour value='({red},0,0)'/></range>")
    };
    let ranges: String = ranges.iter().map(range).collect();
    let texture = format!("<heightbasedcolour>{ranges}</heightbasedcolour>");
    uniform(&(flat(height, "") + &texture), (1, 1)).colours()[0][0]
}

#[test]
fn ranges_cross_fade_over_an_overlap_or_a_gap() {
    for ranges in [
        [(0.0, 0.6, 0), (0.4, 1.0, 200)],
        [(0.6, 1.0, 200), (0.0, 0.4, 0)],
    ] {
        let reds = [0.3, 0.4, 0.45, 0.5, 0.6, 0.7].map(|h| red_at(h, &ranges));
        assert_eq!(reds, [0, 0, 50, 100, 200, 200]);
    }
}

#[test]
fn where_ranges_touch_the_upper_fades_in_over_its_first_tenth() {
    let ranges = [(0.0, 0.6, 0), (0.6, 1.0, 200)];
    let reds = [0.59, 0.6, 0.61, 0.64, 0.7].map(|h| red_at(h, &ranges));
    assert_eq!(reds, [0, 0, 50, 200, 200]);
}

#[test]
fn beyond_all_ranges_the_nearest_holds() {
    let ranges = [(0.3, 0.4, 10), (0.4, 0.5, 20), (0.5, 0.6, 30)];
    assert_eq!([0.0, 0.45, 1.0].map(|h| red_at(h, &ranges)), [10, 20, 30]);
}

#[test]
fn a_range_inside_another_is_a_band_across_it() {
    let ranges = [(0.0, 1.0, 0), (0.4, 0.6, 200)];
    let reds = [0.3, 0.41, 0.5, 0.59, 0.7].map(|h| red_at(h, &ranges));
    assert_eq!(reds, [0, 100, 200, 100, 0]);
}

#[test]
fn ranges_go_by_the_height_after_smoothing() {
    let ranges = "<heightbasedcolour><range bottom='0' top='0'><colour value='000000'/></range>\
                  <range bottom='1' top='1'><colour value='ffffff'/></range></heightbasedcolour>";
    let terrains = [flat(0.0, "") + ranges, flat(1.0, "") + ranges];
    let land = painted("hfsmooth='12'", &terrains, (40, 1), |x, _| {
        u8::from(x >= 20)
    });
    // Half a pixel before a step, with a sigma of 4: 255 x Phi(-0.125) = 114.8.
    assert_eq!(land.colours()[19], [115; 3]);
}

#[test]
fn the_weight_is_the_mean_share_of_the_second_colour() {
    for (weight, least, most) in [
        (0.0, 0, 0),
        (0.2, 0, 80),
        (0.5, 0, 200),
        (0.7, 80, 200),
        (1.0, 200, 200),
    ] {
        let texture = format!(
            "<noisycolour scale='0.5' weight='{weight}'><colour value='000000'/><colour value='(200,0,0)'/></noisycolour>"
        );
        let land = uniform(&texture, (500, 500));
        let reds = || land.colours().iter().map(|colour| colour[0]);
        let mean_red = mean(reds().map(f32::from));
        assert!((mean_red - 200.0 * weight).abs() < 1.5, "weight {weight}");
        let (lowest, highest) = (reds().min().unwrap(), reds().max().unwrap());
        assert!(least <= lowest && highest <= most && highest - lowest >= (most - least) / 10 * 8);
    }
}

#[test]
fn no_texture_is_the_map_colour_and_no_light_is_baked_in() {
    let land = painted("", &["", "", "<height scale='0.3'/>"], (30, 30), |_, _| 2);
    assert_eq!(land.colours(), [[255, 0, 0]; 900]);
}
