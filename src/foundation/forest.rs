/// Disjoint sets (union-find).
pub struct Forest(Vec<u32>);

impl Forest {
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    pub fn root(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            self.0[member as usize] = self.0[self.0[member as usize] as usize];
            member = self.0[member as usize];
        }
        member
    }

    /// Returns the root of the two together.
    pub fn join(&mut self, one: u32, other: u32) -> u32 {
        let [one, other] = [one, other].map(|member| self.root(member));
        self.0[one.max(other) as usize] = one.min(other);
        one.min(other)
    }
}
