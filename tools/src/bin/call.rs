//! Answers calls natively, for comparison with the WebAssembly module. Each line of input is a function's name and its
//! arguments, separated by tabs.

fn main() -> std::io::Result<()> {
    for line in std::io::stdin().lines() {
        let line = line?;
        let mut fields = line.split('\t');
        let function = fields.next().unwrap_or_default();
        println!("{}", gpucost::call(function, &fields.collect::<Vec<_>>(), "", &[]));
    }
    Ok(())
}
