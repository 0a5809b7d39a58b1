//! A Fenwick tree, used as a set of indices that can count its members in logarithmic time.

/// Node `n` counts the members among the `lowest_bit(n)` indices below `n`. Node 0 is unused.
pub struct RankedSet {
    nodes: Vec<u32>,
}

impl RankedSet {
    /// An empty set for indices below `capacity`.
    pub fn new(capacity: usize) -> Self {
        Self { nodes: vec![0; capacity + 1] }
    }

    /// Adds an index that isn't a member.
    pub fn insert(&mut self, index: usize) {
        self.add(index, 1);
    }

    /// Removes an index, which must be in the set.
    pub fn remove(&mut self, index: usize) {
        self.add(index, -1);
    }

    /// How many members are below `index`.
    pub fn rank(&self, index: usize) -> u32 {
        let (mut node, mut rank) = (index, 0);
        while node > 0 {
            rank += self.nodes[node];
            node -= lowest_bit(node);
        }
        rank
    }

    /// The member with `rank` members below it.
    pub fn select(&self, mut rank: u32) -> usize {
        let mut index = 0;
        for bit in (0..=self.nodes.len().ilog2()).rev() {
            if let Some(&below) = self.nodes.get(index + (1 << bit)).filter(|&&below| below <= rank)
            {
                rank -= below;
                index += 1 << bit;
            }
        }
        index
    }

    fn add(&mut self, index: usize, change: i32) {
        let mut node = index + 1;
        while let Some(count) = self.nodes.get_mut(node) {
            *count = count.wrapping_add_signed(change);
            node += lowest_bit(node);
        }
    }
}

fn lowest_bit(node: usize) -> usize {
    node & node.wrapping_neg()
}
