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
const USUAL_TABLE: usize = 16 << 10;

fn specs(group: &PrimeSubgroup, request: &EmitRequest) -> Vec<String> {
    let (mut specs, is_koblitz) = (Vec::new(), group.equation.koblitz().is_some());
    if request.fixed_point {
        let names =
            &["regular-comb", "comb", "tau-comb"][..if request.secret { 1 } else { 2 + usize::from(is_koblitz) }];
        // More tables with as many columns would only be padding.
        let columns = |w: usize, tables: usize| group.bits().div_ceil(w * tables);
        let sizes = (1..=12).flat_map(|w| (1..=64).map(move |tables| (w, tables)));
        for (w, tables) in
            sizes.filter(|&(w, tables)| tables == 1 || w > 1 && columns(w, tables) < columns(w, tables - 1))
        {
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

/// Each way to bring the budget up to a method that fits.
fn shortfall(request: &EmitRequest, footprints: &[Footprint]) -> Error {
    let (ram, flash) = (request.max_ram.unwrap_or(usize::MAX), request.max_flash.unwrap_or(usize::MAX));
    let least_ram = footprints.iter().filter(|f| f.flash <= flash).map(|f| f.stack).min();
    let least_flash = footprints.iter().filter(|f| f.stack <= ram).map(|f| f.flash).min();
    let mut ways: Vec<_> = least_ram.map(|bytes| format!("--max-ram {bytes}")).into_iter().collect();
    ways.extend(least_flash.map(|bytes| format!("--max-flash {bytes}")));
    if let (true, Some(least)) = (ways.is_empty(), footprints.iter().min()) {
        ways.push(format!("--max-ram {} --max-flash {}", least.stack, least.flash));
    }
    let subject = request.method.as_ref().map_or("no method fits".into(), |method| format!("{method} does not fit"));
    let hint =
        if request.target != Device::Portable && least_flash.is_some() { "; --target portable is smaller" } else { "" };
    Error::Limit(format!("{subject} the budget; the least that would do is {}{hint}", ways.join(", or ")))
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
    let is_within = |bytes, limit: Option<usize>| limit.is_none_or(|limit| bytes <= limit);
    let fits = |e: &&CostedDesign| {
        is_within(e.footprint.stack, request.max_ram) && is_within(e.footprint.flash, request.max_flash)
    };
    match entrants.iter().filter(fits).min_by(|a, b| a.cost.total_cmp(&b.cost).then(a.footprint.cmp(&b.footprint))) {
        Some(best) => Ok((best.method.clone(), best.model)),
        None => Err(shortfall(request, &Vec::from_iter(entrants.iter().map(|entrant| entrant.footprint)))),
    }
}
