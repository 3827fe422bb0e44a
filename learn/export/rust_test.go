package export

import (
	"strings"
	"testing"
)

func TestRustDecidesAsTheModel(t *testing.T) {
	eachTrial(t, driver{
		format: "rust", module: "model.rs", main: "main.rs", spell: same,
		source: `mod model;
		use std::io::{Read, Write};
		fn main() {
			let (mut data, mut out) = (Vec::new(), Vec::new());
			std::io::stdin().read_to_end(&mut data).unwrap();
			let all: Vec<f64> = data.chunks(8).map(|b| f64::from_ne_bytes(b.try_into().unwrap())).collect();
			for row in all.chunks(%d) { let mut x = model::Inputs::default(); %s %s }
			std::io::stdout().write_all(&out).unwrap();
		}`,
		whole: "x.%s = row[%d] as i32;", real: "x.%s = row[%d];",
		verdict: "out.extend((2 * model::%[1]s_logit(&x) + model::%[1]s(&x, row[%[2]d] as i32) as i32).to_ne_bytes());",
		build:   strings.Fields("rustc --edition 2021 -D warnings -o driver.exe main.rs"),
	}.check)
}
