//! What made a piece or a fish turn round, for a replay to mark and to tell.

/// Something in the way.
pub(crate) struct Obstacle {
    /// The rows down and the columns right from the mover.
    pub offset: (i8, i8),
    pub way: &'static str,
    pub name: &'static str,
}

/// The offsets, and a sentence such as "the edge blocks the way up and left".
pub(crate) fn described(obstacles: &[Obstacle]) -> (Vec<(i8, i8)>, String) {
    let mut clauses = Vec::new();
    for (at, Obstacle { name, .. }) in obstacles.iter().enumerate() {
        if obstacles[..at].iter().all(|earlier| earlier.name != *name) {
            let alike = obstacles[at..].iter().filter(|other| other.name == *name);
            let mut ways: Vec<_> = alike.map(|it| it.way).collect();
            let (last, others) = (ways.pop().unwrap_or_default(), ways.join(", "));
            let and = if others.is_empty() { "" } else { " and " };
            clauses.push(format!("{name} blocks the way {others}{and}{last}"));
        }
    }
    (obstacles.iter().map(|it| it.offset).collect(), clauses.join("; "))
}
