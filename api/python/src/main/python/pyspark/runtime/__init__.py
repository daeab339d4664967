"""What runs in a worker: fused steps, frames, and the tables and sorts that spill."""
