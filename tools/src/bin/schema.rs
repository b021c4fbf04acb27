//! Prints the JSON Schema of every input and result.

fn main() {
    println!("{:#}", gpucost::json_schema());
}
