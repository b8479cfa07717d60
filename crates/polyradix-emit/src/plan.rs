//! The cheapest method that keeps to a budget.

use crate::group::PrimeSubgroup;
use crate::method::{Design, refuse};
use crate::model::TracedModel;
use crate::unit::Footprint;
use crate::work::OpPrices;
use crate::{Device, EmitRequest};
use polyradix::Error;
use polyradix_engine::formulas::Formulas;
use polyradix_engine::method::Method;

/// The largest table in flash that is chosen when no budget says otherwise.
pub const USUAL_TABLE: usize = 16 << 10;

/// The most bytes of stack, and of code and tables.
#[derive(Clone, Copy)]
pub struct Budget {
    pub ram: Option<usize>,
    pub flash: Option<usize>,
}

impl Budget {
    pub fn holds(self, Footprint { stack, flash }: Footprint) -> bool {
        self.ram.is_none_or(|limit| stack <= limit) && self.flash.is_none_or(|limit| flash <= limit)
    }

    /// Each way to bring it up to one of these.
    pub fn least_raises(self, footprints: &[Footprint]) -> String {
        let within = |budget: Self| footprints.iter().filter(move |&&footprint| budget.holds(footprint));
        let least_ram = within(Self { ram: None, ..self }).map(|footprint| footprint.stack).min();
        let least_flash = within(Self { flash: None, ..self }).map(|footprint| footprint.flash).min();
        let mut ways: Vec<_> = least_ram.map(|bytes| format!("--max-ram {bytes}")).into_iter().collect();
        ways.extend(least_flash.map(|bytes| format!("--max-flash {bytes}")));
        if let (true, Some(least)) = (ways.is_empty(), footprints.iter().min()) {
            ways.push(format!("--max-ram {} --max-flash {}", least.stack, least.flash));
        }
        ways.join(", or ")
    }
}

/// Widths and numbers of tables. More tables with as many columns would only be padding.
pub fn comb_sizes(bits: usize) -> impl Iterator<Item = (usize, usize)> {
    let columns = move |w: usize, tables: usize| bits.div_ceil(w * tables);
    let sizes = (1..=12).flat_map(|w| (1..=64).map(move |tables| (w, tables)));
    sizes.filter(move |&(w, tables)| tables == 1 || w > 1 && columns(w, tables) < columns(w, tables - 1))
}

fn specs(group: &PrimeSubgroup, request: &EmitRequest) -> Vec<String> {
    let (mut specs, is_koblitz) = (Vec::new(), group.equation.koblitz().is_some());
    if request.fixed_point {
        let names =
            &["regular-comb", "comb", "tau-comb"][..if request.secret { 1 } else { 2 + usize::from(is_koblitz) }];
        // A comb has at least 2^(w − 1) points in each table. The smallest stay, to tell what budget would do.
        let points = (request.max_flash.unwrap_or(USUAL_TABLE) / (8 * group.words)).max(2);
        for (w, tables) in comb_sizes(group.bits()).filter(|&(w, tables)| tables << (w - 1) <= points) {
            specs.extend(names.iter().map(|name| format!("{name}:w={w},tables={tables}")));
        }
    }
    if request.secret {
        return specs.into_iter().chain((1..=7).map(|w| format!("regular:w={w}"))).collect();
    }
    let digits = || (3..=31).step_by(2).chain([47, 63]);
    specs.extend(["binary", "naf", "mbns:bases=2,select=unsigned", "db-chain"].map(String::from));
    specs.extend(digits().map(|m: u32| {
        if (m + 1).is_power_of_two() { format!("wnaf:w={}", m.ilog2() + 2) } else { format!("frac-wnaf:m={m}") }
    }));
    for bases in ["2+3", "2+3+5", "2+3+5+7"] {
        specs.extend([format!("mbnaf:bases={bases}"), format!("mbns:bases={bases},select=approx")]);
        specs.extend(digits().take(9).map(|m| format!("mbnaf:bases={bases},m={m}")));
    }
    specs.extend((2..=8).filter(|_| is_koblitz).map(|w| format!("wtnaf:w={w}")));
    specs
}

/// What the planner keeps of a design.
struct CostedDesign<'m> {
    method: Method,
    model: &'m TracedModel,
    cost: f64,
    footprint: Footprint,
}

fn shortfall(request: &EmitRequest, budget: Budget, footprints: &[Footprint]) -> Error {
    let ways = budget.least_raises(footprints);
    let subject = request.method.as_ref().map_or("no method fits".into(), |method| format!("{method} does not fit"));
    let lacks_flash = footprints.iter().any(|&footprint| Budget { flash: None, ..budget }.holds(footprint));
    let hint = if request.target != Device::Portable && lacks_flash { "; --target portable is smaller" } else { "" };
    Error::Limit(format!("{subject} the budget; the least that would do is {ways}{hint}"))
}

/// The method and its model, among `models`.
pub fn choose<'m>(
    group: &PrimeSubgroup,
    models: &'m [TracedModel],
    request: &EmitRequest,
    prices: &OpPrices,
) -> Result<(Method, &'m TracedModel), Error> {
    let mut entrants = Vec::new();
    let mut enter = |method: Method, model| {
        let design = Design::new(group, model, &method, request.fixed_point)?;
        if request.method.is_some() || request.max_flash.is_some() || design.table_bytes() <= USUAL_TABLE {
            entrants.push(CostedDesign {
                method,
                model,
                cost: design.work.cost(prices),
                footprint: design.footprint(),
            });
        }
        Ok::<_, Error>(())
    };
    match &request.method {
        Some(method) if request.secret && !method.is_regular() => {
            return refuse(format!(
                "{method} is not constant-time; --secret takes regular or, with --fixed-point, regular-comb"
            ));
        }
        Some(method) => enter(method.clone(), &models[0])?,
        None => {
            for (spec, model) in
                specs(group, request).iter().flat_map(|spec| models.iter().map(move |model| (spec, model)))
            {
                let formulas = Some(model.formulas).filter(|&formulas| formulas != Formulas::Std);
                let method = Method { formulas, ..spec.parse().expect("it is valid") };
                // One that does not suit the curve drops out.
                let _ = enter(method, model);
            }
        }
    }
    let budget = Budget { ram: request.max_ram, flash: request.max_flash };
    let fits = |entrant: &&CostedDesign| budget.holds(entrant.footprint);
    match entrants.iter().filter(fits).min_by(|a, b| a.cost.total_cmp(&b.cost).then(a.footprint.cmp(&b.footprint))) {
        Some(best) => Ok((best.method.clone(), best.model)),
        None => Err(shortfall(request, budget, &Vec::from_iter(entrants.iter().map(|entrant| entrant.footprint)))),
    }
}
