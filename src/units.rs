//! Large numbers as people read them.

/// `239,500,800`, or `1.05e13` once the digits stop being exact or useful.
pub(crate) fn grouped(number: f64) -> String {
    if number >= 1e15 {
        return format!("{number:.2e}");
    }
    let digits = format!("{number:.0}");
    let mut text = String::new();
    for (i, digit) in digits.chars().enumerate() {
        if i > 0 && (digits.len() - i) % 3 == 0 {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `240 MB`, in powers of 1,000.
pub(crate) fn size(bytes: f64) -> String {
    let mut amount = bytes;
    for unit in ["bytes", "kB", "MB", "GB", "TB", "PB"] {
        if amount < 999.5 {
            let decimals = usize::from(amount < 99.95 && unit != "bytes");
            return format!("{amount:.decimals$} {unit}");
        }
        amount /= 1000.0;
    }
    format!("{bytes:.1e} bytes")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well() {
        assert_eq!(grouped(239_500_800.0), "239,500,800");
        assert_eq!(grouped(12.0), "12");
        assert_eq!(size(12.0), "12 bytes");
        assert_eq!(size(1_942_200.0), "1.9 MB");
        assert_eq!(size(239_500_800.0), "240 MB");
    }
}
