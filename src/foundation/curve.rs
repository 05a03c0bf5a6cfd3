//! Small curves made of plain arithmetic, so that every platform gives the same bits.

#[inline]
pub fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// From 0 at 0 to 1 at 1, level at both and beyond them.
#[inline]
pub fn smoothstep(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// From 0 at 0 to 1 at 1, steepest at the start.
#[inline]
pub fn ease_out(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * (2.0 - t)
}

/// Close to e to the `x`, for an `x` of a few units either way.
#[inline]
pub fn growth(x: f32) -> f32 {
    let root = 1.0 + x / 16.0;
    let fourth = (root * root) * (root * root);
    (fourth * fourth) * (fourth * fourth)
}

/// From 0 at 0 towards 1, and a half at 1.
#[inline]
pub fn saturation(x: f32) -> f32 {
    x / (1.0 + x)
}

/// The signed difference from the nearest integer, from -0.5 to 0.5.
#[inline]
pub fn wrapped(turns: f32) -> f32 {
    /// Adding this leaves no bits for a fraction. Unlike `round`, it vectorises everywhere.
    const WHOLE: f32 = 12_582_912.0;
    turns - ((turns + WHOLE) - WHOLE)
}

/// The whole part of a value from 0 to 2^23. Unlike `as`, it vectorises.
#[inline]
pub fn whole_part(value: f32) -> u32 {
    const WHOLE: f32 = 8_388_608.0;
    let nearest = value + WHOLE;
    nearest
        .to_bits()
        .wrapping_sub(WHOLE.to_bits() + u32::from(nearest - WHOLE > value))
}

/// The angle of a slope that climbs `rise` for each unit across, to a tenth of a degree.
#[inline]
pub fn slope_degrees(rise: f32) -> f32 {
    let t = 1.0 - 2.0 / (rise + 1.0);
    45.0 + t * (57.03 + t * t * (4.52 * t * t - 16.55))
}

/// The height within a cell that is cut from its north-east corner to its south-west one, as every
/// mesh of a grid is. The corners are north-west, north-east, south-west and south-east.
pub fn on_triangles([nw, ne, sw, se]: [f64; 4], east: f64, south: f64) -> f64 {
    if east + south <= 1.0 {
        nw + (ne - nw) * east + (sw - nw) * south
    } else {
        se + (sw - se) * (1.0 - east) + (ne - se) * (1.0 - south)
    }
}

/// Rounded to two decimals: a centimetre, for metres.
pub fn to_hundredths(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

/// `floor` as an integer, without the library call that `floor` needs on baseline x86-64.
#[inline]
pub fn whole_below(value: f64) -> i64 {
    let whole = value as i64;
    whole - i64::from(whole as f64 > value)
}

/// `value.floor() as i64 as u64`, for a value within 2^51 of zero. Unlike `as`, it vectorises.
#[inline(always)]
pub fn floor_bits(value: f64) -> u64 {
    /// Adding this leaves no bits for a fraction.
    const WHOLE: f64 = (3_u64 << 51) as f64;
    (value.floor() + WHOLE)
        .to_bits()
        .wrapping_sub(WHOLE.to_bits())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_floors_bits_are_those_of_a_cast() {
        for value in [
            0.0_f64,
            0.5,
            1.0,
            2.5,
            -0.25,
            -1.0,
            -7.5,
            1e15 + 0.5,
            -1e15 - 0.5,
        ] {
            assert_eq!(super::floor_bits(value), value.floor() as i64 as u64);
        }
    }

    #[test]
    fn the_whole_part_is_that_of_a_cast() {
        let almost_one = 1.0_f32.next_down();
        for value in [0.0, 0.5, almost_one, 1.0, 1.5, 2.5, 254.999_98, 8_388_607.5] {
            assert_eq!(super::whole_part(value), value as u32);
        }
    }

    #[test]
    fn slopes_are_right_to_a_tenth_of_a_degree() {
        for degrees in 0..90_u8 {
            let degrees = f32::from(degrees);
            assert!((super::slope_degrees(degrees.to_radians().tan()) - degrees).abs() < 0.1);
        }
    }
}
