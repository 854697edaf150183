//! Prints a scenario's medians, and the ratios of its first side to the others.

/// What one run on one server measured, by name.
pub type Figures = Vec<(&'static str, f64)>;
/// The runs that are compared, by name. All have the same figures.
pub type Sides = Vec<(&'static str, Figures)>;

pub fn print(repeats: &[Sides]) {
    let sides = &repeats[0];
    for (figure, (name, _)) in sides[0].1.iter().enumerate() {
        let value = |run: &Sides, side: usize| run[side].1[figure].1;
        print!("  {name:<26}");
        for (side, (label, _)) in sides.iter().enumerate() {
            let [_, median, _] = spread(repeats.iter().map(|run| value(run, side)));
            print!("  {label} {median:<8.*}", if median < 100.0 { 2 } else { 0 });
            let [low, ratio, high] =
                spread(repeats.iter().map(|run| value(run, 0) / value(run, side)));
            if side > 0 && ratio.is_finite() {
                print!(" ratio {ratio:.2} ({low:.2} to {high:.2})");
            }
        }
        println!();
    }
}

/// The lowest, the median and the highest.
fn spread(values: impl Iterator<Item = f64>) -> [f64; 3] {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    [0, values.len() / 2, values.len() - 1].map(|index| values[index])
}
