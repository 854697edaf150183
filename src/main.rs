/// A command makes dozens of small, short-lived allocations, which this serves with less CPU.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cardroom::run()
}
