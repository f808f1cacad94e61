use krasa::motif::{About, Findings, MatePicture, Motif, Note, Problem, Scope};
use krasa::shakmaty::{Role, Square};
use krasa::task::{Aim, Genre};

struct Echo;
krasa::register_motif!(Echo);

impl Motif for Echo {
    fn about(&self) -> About {
        let description = "The same pure mate appears with the king on two different squares: \
                           the attacker's men that take part stand alike, shifted, turned or \
                           mirrored.";
        About::new("echo", Scope::Problem, description)
            .term("points", "for the echo")
            .term("chameleon", "if the two squares differ in colour")
            .genres(Genre::ALL)
            .aims(Aim::ALL)
            .example("8/p7/8/k7/2K5/8/8/1R6 w", 3)
    }

    fn on_problem(&self, problem: &Problem, found: &mut Findings) {
        let pure = problem.mates().iter().filter(|mate| mate.is_pure());
        let mut pictures: Vec<_> = pure.map(|mate| (picture(mate), mate.king())).collect();
        pictures.sort_unstable();
        pictures.dedup();
        let echoes = pictures
            .windows(2)
            .filter(|pair| pair[0].0 == pair[1].0)
            .map(|pair| (pair[0].1, pair[1].1));
        if let Some((first, second)) =
            echoes.max_by_key(|(first, second)| first.is_light() != second.is_light())
        {
            found
                .finding()
                .count("points")
                .count_if("chameleon", first.is_light() != second.is_light())
                .note(|| {
                    Note::new(format!("the mate on {first} is echoed on {second}"))
                        .squares([first, second])
                });
        }
    }
}

/// The attacker's men as seen from the king, in whichever of the eight symmetries sorts first.
fn picture(mate: &MatePicture) -> Vec<(i32, i32, Option<Role>)> {
    let (king, men) = (
        mate.king(),
        mate.participants() & mate.board().by_color(!mate.mated()),
    );
    let view = |symmetry: u8| {
        let place = |square: Square| {
            let (x, y) = (square.file() - king.file(), square.rank() - king.rank());
            let (x, y) = if symmetry & 4 == 0 { (x, y) } else { (y, x) };
            let flipped = |offset: i32, bit: u8| if symmetry & bit == 0 { offset } else { -offset };
            (flipped(x, 1), flipped(y, 2), mate.board().role_at(square))
        };
        let mut view: Vec<_> = men.into_iter().map(place).collect();
        view.sort_unstable();
        view
    };
    (0..8).map(view).min().unwrap_or_default()
}
