//! Narrows a failed search down to the expectations that are at fault.

use super::{
    Obstacle, Stage,
    problem::{Point, Problem},
    search::{Effort, Miss, search},
};

/// Finds the expectations that made a search for the goals `rest` fail, and adds them to `obstacles`. It returns `Ok`
/// if one of its smaller searches happens upon a point that meets every goal.
pub(super) async fn find_obstacles(
    problem: &Problem,
    mut rest: Vec<usize>,
    mut obstacles: Vec<Obstacle>,
    mut miss: Miss,
) -> Result<Point, Vec<Obstacle>> {
    problem.status().progress.stage = Stage::Diagnosing;

    let mut possible = Vec::new();
    loop {
        let known = obstacles.len();
        for &goal in &miss.unmet {
            if possible.contains(&goal) || search(problem, &[goal], Effort::Any).await.is_ok() {
                possible.push(goal);
            } else {
                obstacles.push(obstacle(problem, &[goal]));
                rest.retain(|other| *other != goal);
            }
        }
        if obstacles.len() == known {
            match conflict(problem, &rest, miss.unmet).await {
                Ok(goals) => {
                    obstacles.push(obstacle(problem, &goals));
                    rest.retain(|goal| !goals.contains(goal));
                }
                Err(point) if obstacles.is_empty() => return Ok(point),
                Err(_) => break,
            }
        }
        match search(problem, &rest, Effort::Any).await {
            Ok(_) => break,
            Err(next) => miss = next,
        }
    }
    obstacles.sort_by_key(|obstacle| obstacle.expectations()[0]);
    Err(obstacles)
}

fn obstacle(problem: &Problem, goals: &[usize]) -> Obstacle {
    match goals {
        [goal] if problem.params_for(goals).is_empty() => Obstacle::Disconnected(problem.goals[*goal].place),
        [goal] => Obstacle::OutOfReach(problem.goals[*goal].place),
        _ => Obstacle::Conflict(goals.iter().map(|goal| problem.goals[*goal].place).collect()),
    }
}

/// A minimal subset of `all` that cannot be met together. The error is a point that meets them all.
async fn conflict(problem: &Problem, all: &[usize], mut suspects: Vec<usize>) -> Result<Vec<usize>, Point> {
    // Each goal that breaks when the suspects are met becomes a suspect too, until the suspects cannot be met.
    while let Ok(point) = search(problem, &suspects, Effort::Any).await {
        let broken = problem.failures(all, &point, false).await;
        if broken.is_empty() {
            return Err(point);
        }
        suspects.extend(broken);
        suspects.sort_unstable();
    }
    // Suspects that the conflict does not need are dropped, in ever smaller groups.
    let mut size = suspects.len().div_ceil(2);
    loop {
        let mut start = 0;
        while start < suspects.len() {
            let others = [&suspects[..start], &suspects[suspects.len().min(start + size)..]].concat();
            if search(problem, &others, Effort::Any).await.is_err() {
                suspects = others;
            } else {
                start += size;
            }
        }
        if size <= 1 {
            return Ok(suspects);
        }
        size = size.div_ceil(2);
    }
}
