//! The fast test for forbidden points, against a slow one that follows the definition literally.
#![cfg(not(target_arch = "wasm32"))]

use std::collections::{BTreeSet, HashMap};

use banmen::{Cell, Forbidden, Game, Gomoku, GomokuRule};
use fastrand::Rng;

type Point = (i32, i32);

const DIRECTIONS: [Point; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];
const SIDE: usize = 20;

fn step(point: Point, direction: Point, steps: i32) -> Point {
    (point.0 + direction.0 * steps, point.1 + direction.1 * steps)
}

fn nearby(point: Point, direction: Point) -> impl Iterator<Item = Point> {
    (-4..=4).map(move |steps| step(point, direction, steps))
}

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Empty,
    Own,
    Blocked,
}

#[derive(Clone)]
struct Grid([[Content; SIDE]; SIDE]);

impl Grid {
    fn at(&self, (column, row): Point) -> Content {
        let content = self.0.get(column as usize).and_then(|line| line.get(row as usize));
        content.copied().unwrap_or(Content::Blocked)
    }

    /// The board with one more stone, if the point is empty.
    fn with(&self, point: Point) -> Option<Self> {
        (self.at(point) == Content::Empty).then(|| {
            let mut next = self.clone();
            next.0[point.0 as usize][point.1 as usize] = Content::Own;
            next
        })
    }

    fn row(&self, point: Point, direction: Point) -> Vec<Point> {
        let mut first = point;
        while self.at(step(first, direction, -1)) == Content::Own {
            first = step(first, direction, -1);
        }
        let onward = (0..).map(|steps| step(first, direction, steps));
        onward.take_while(|&stone| self.at(stone) == Content::Own).collect()
    }

    fn is_five(&self, point: Point) -> bool {
        DIRECTIONS.iter().any(|&direction| self.row(point, direction).len() == 5)
    }

    /// The other stones of the row of exactly `length` through `point` that `extra` completes.
    fn completed(
        &self,
        point: Point,
        direction: Point,
        extra: Point,
        length: usize,
    ) -> Option<Vec<Point>> {
        let row = self.with(extra)?.row(point, direction);
        (row.len() == length && row.contains(&extra))
            .then(|| row.into_iter().filter(|&stone| stone != extra).collect())
    }

    fn is_straight_four(&self, point: Point, direction: Point) -> bool {
        let row = self.row(point, direction);
        let ends = [step(row[0], direction, -1), step(row[row.len() - 1], direction, 1)];
        row.len() == 4 && ends.iter().all(|&end| self.completed(point, direction, end, 5).is_some())
    }

    fn forbidden(&self, point: Point, rule: GomokuRule) -> Option<Forbidden> {
        let board = self.with(point)?;
        if board.is_five(point) {
            return None;
        }
        let (mut fours, mut threes) = (BTreeSet::new(), BTreeSet::new());
        for direction in DIRECTIONS {
            for extra in nearby(point, direction) {
                fours.extend(board.completed(point, direction, extra, 5));
                if let Some(three) = board.completed(point, direction, extra, 4)
                    && let Some(next) = board.with(extra)
                    && next.is_straight_four(point, direction)
                    && !next.is_five(extra)
                {
                    threes.insert((three, extra));
                }
            }
        }
        if rule == GomokuRule::Renju {
            if DIRECTIONS.iter().any(|&direction| board.row(point, direction).len() > 5) {
                return Some(Forbidden::Overline);
            }
            if fours.len() > 1 {
                return Some(Forbidden::DoubleFour);
            }
        }
        let count = |threes: &BTreeSet<(Vec<Point>, Point)>| {
            threes.iter().map(|(stones, _)| stones).collect::<BTreeSet<_>>().len()
        };
        if count(&threes) > 1 {
            threes.retain(|&(_, extra)| board.forbidden(extra, rule).is_none());
        }
        (count(&threes) > 1).then_some(Forbidden::DoubleThree)
    }
}

/// A crowded board with no five, on which Black is to move.
fn crowded(random: &mut Rng, rule: GomokuRule) -> (Gomoku, Grid) {
    loop {
        let size = random.u8(9..=20);
        let (black, white) = (random.u8(12..40), random.u8(0..15));
        let mut grid = Grid([[Content::Blocked; SIDE]; SIDE]);
        let mut lists = [String::new(), String::new()];
        for cell in cells(size) {
            let roll = random.u8(..100);
            let content = &mut grid.0[usize::from(cell.column())][usize::from(cell.row())];
            if roll < black + white {
                lists[usize::from(roll >= black)] += &format!("{cell},");
                *content = if roll < black { Content::Own } else { Content::Blocked };
            } else {
                *content = Content::Empty;
            }
        }
        let game = Gomoku::from_position(rule, size, &format!("{}/{}/b", lists[0], lists[1]));
        if let Some(game) = game.ok().filter(|game| game.outcome().is_none()) {
            return (game, grid);
        }
    }
}

fn cells(size: u8) -> impl Iterator<Item = Cell> {
    (0..size).flat_map(move |column| (0..size).filter_map(move |row| Cell::new(column, row)))
}

/// How many points of each kind the two tests agreed on.
fn compare(rule: GomokuRule, boards: u64) -> HashMap<Forbidden, u32> {
    let mut seen = HashMap::new();
    for seed in 0..boards {
        let (game, grid) = crowded(&mut Rng::with_seed(seed), rule);
        for cell in cells(game.size()) {
            let expected = grid.forbidden((cell.column().into(), cell.row().into()), rule);
            assert_eq!(game.forbidden(cell), expected, "{cell} in {}", game.position());
            if let Some(ban) = expected {
                *seen.entry(ban).or_default() += 1;
            }
        }
    }
    seen
}

#[test]
fn renju_follows_the_definition() {
    let seen = compare(GomokuRule::Renju, 400);
    assert!(seen.len() == 3 && seen.values().all(|&count| count > 100), "{seen:?}");
}

#[test]
fn omok_follows_the_definition() {
    let seen = compare(GomokuRule::Omok, 200);
    assert!(seen.len() == 1 && seen[&Forbidden::DoubleThree] > 100, "{seen:?}");
}
