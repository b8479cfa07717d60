//! The class `Curve`.

use crate::arguments::{self, Bytes, File, SecretBytes, parsed};
use crate::errors::OrRaise;
use crate::hashing::hashed;
use crate::integers::{self, Int, Scalars};
use crate::interrupt::interruptible;
use crate::layouts::{self, Terms};
use crate::point::{self, Point};
use crate::random::drawn;
use crate::residue::Residue;
use crate::{batch, packed, sum};
use polyradix::text::Radix;
use polyradix::{CurveBuilder, Multiplier, Parameters};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyList, PyTuple};

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

/// Multipliers that a curve keeps bound, by the text of their method and model.
type Recent = VecDeque<([Option<String>; 2], Arc<Multiplier>)>;
const RECENT: usize = 32;

/// An elliptic curve: the one with this name or alias, in any letter case.
///
/// `weierstrass`, `edwards`, `binary`, `from_json` and `decode` make any other. Two curves are equal when their
/// equations, generators and orders are, and their points mix when their equations are. ristretto255 and decaf448 each
/// equal, and mix with, only themselves.
#[pyclass(frozen, module = "polyradix")]
pub struct Curve {
    pub inner: polyradix::Curve,
    pub scalars: Scalars,
    recent: Mutex<Recent>,
}

impl From<polyradix::Curve> for Curve {
    fn from(inner: polyradix::Curve) -> Self {
        Self { scalars: Scalars::of(&inner), inner, recent: Mutex::default() }
    }
}

fn hex(number: &Int<'_>) -> PyResult<String> {
    Ok(format!("{:#x}", number.scalar()?))
}

/// The points of a batch, which by default are the generator.
fn or_generator<'py>(curve: &Bound<'py, Curve>, points: Option<Bound<'py, PyAny>>) -> PyResult<Bound<'py, PyAny>> {
    points.map_or_else(|| Bound::new(curve.py(), Curve::generator(curve)?).map(Bound::into_any), Ok)
}

impl Curve {
    pub fn check_same(&self, other: &polyradix::Curve) -> PyResult<()> {
        other.has_equation_of(&self.inner).then_some(()).ok_or(polyradix::Error::CurveMismatch).or_raise()
    }

    pub fn multiplier(&self, method: Option<&str>, model: Option<&str>) -> PyResult<Multiplier> {
        self.inner.multiplier(&parsed(method)?.unwrap_or_default(), parsed(model)?).or_raise()
    }

    /// The same, kept for the next call: finding a model's map takes longer than a product.
    pub fn recent_multiplier(&self, method: Option<&str>, model: Option<&str>) -> PyResult<Arc<Multiplier>> {
        let (wanted, recent) = ([method, model], || self.recent.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some((_, found)) = recent().iter().find(|(key, _)| key.each_ref().map(Option::as_deref) == wanted) {
            return Ok(found.clone());
        }
        let multiplier = Arc::new(self.multiplier(method, model)?);
        let mut recent = recent();
        recent.truncate(RECENT - 1);
        recent.push_front((wanted.map(|text| text.map(String::from)), multiplier.clone()));
        Ok(multiplier)
    }

    fn custom<'py>(
        py: Python<'py>,
        parameters: Parameters,
        generator: Option<Bound<'py, PyAny>>,
        order: Option<Int<'py>>,
        cofactor: Option<Int<'py>>,
        name: &str,
    ) -> PyResult<Self> {
        let mut builder = CurveBuilder::new(parameters).with_name(name);
        if let Some(pair) = generator {
            let [x, y] = arguments::items(&pair, "the generator as a pair (x, y)")?;
            builder = builder.with_generator(x.extract::<Int>()?.scalar()?, y.extract::<Int>()?.scalar()?);
        }
        if let Some(order) = order {
            builder = builder.with_order(order.scalar()?);
        }
        if let Some(cofactor) = cofactor {
            builder = builder.with_cofactor(cofactor.scalar()?);
        }
        py.detach(|| builder.build()).map(Self::from).or_raise()
    }
}

#[pymethods]
#[allow(clippy::too_many_arguments)]
impl Curve {
    #[new]
    fn new(name: &str) -> PyResult<Self> {
        polyradix::Curve::named(name).map(Self::from).or_raise()
    }

    /// The names of the named curves.
    #[staticmethod]
    fn names() -> Vec<String> {
        polyradix::Curve::all().iter().map(|curve| curve.name().into()).collect()
    }

    /// y² = x³ + ax + b over GF(p). The generator is a pair (x, y); whatever is given is checked.
    #[staticmethod]
    #[pyo3(signature = (p, a, b, *, generator = None, order = None, cofactor = None, name = "custom"))]
    fn weierstrass<'py>(
        py: Python<'py>,
        p: Int<'py>,
        a: Int<'py>,
        b: Int<'py>,
        generator: Option<Bound<'py, PyAny>>,
        order: Option<Int<'py>>,
        cofactor: Option<Int<'py>>,
        name: &str,
    ) -> PyResult<Self> {
        let parameters = Parameters::Weierstrass { p: p.scalar()?, a: a.scalar()?, b: b.scalar()? };
        Self::custom(py, parameters, generator, order, cofactor, name)
    }

    /// ax² + y² = 1 + dx²y² over GF(p). The options are those of `weierstrass`.
    #[staticmethod]
    #[pyo3(signature = (p, a, d, *, generator = None, order = None, cofactor = None, name = "custom"))]
    fn edwards<'py>(
        py: Python<'py>,
        p: Int<'py>,
        a: Int<'py>,
        d: Int<'py>,
        generator: Option<Bound<'py, PyAny>>,
        order: Option<Int<'py>>,
        cofactor: Option<Int<'py>>,
        name: &str,
    ) -> PyResult<Self> {
        let parameters = Parameters::Edwards { p: p.scalar()?, a: a.scalar()?, d: d.scalar()? };
        Self::custom(py, parameters, generator, order, cofactor, name)
    }

    /// y² + xy = x³ + ax² + b over the binary field of `polynomial`, whose bit i is the coefficient of z^i. The options
    /// are those of `weierstrass`.
    #[staticmethod]
    #[pyo3(signature = (polynomial, a, b, *, generator = None, order = None, cofactor = None, name = "custom"))]
    fn binary<'py>(
        py: Python<'py>,
        polynomial: Int<'py>,
        a: Int<'py>,
        b: Int<'py>,
        generator: Option<Bound<'py, PyAny>>,
        order: Option<Int<'py>>,
        cofactor: Option<Int<'py>>,
        name: &str,
    ) -> PyResult<Self> {
        let parameters = Parameters::Binary { polynomial: polynomial.scalar()?, a: a.scalar()?, b: b.scalar()? };
        Self::custom(py, parameters, generator, order, cofactor, name)
    }

    /// Reads and checks the text of a curve file, as `to_json` writes it and the command line takes it.
    #[staticmethod]
    fn from_json(py: Python<'_>, text: &str) -> PyResult<Self> {
        py.detach(|| polyradix::Curve::from_json(text)).map(Self::from).or_raise()
    }

    /// Reads and checks parameters as `openssl ecparam` writes them: named or explicit, PEM or DER.
    #[staticmethod]
    fn decode(py: Python<'_>, data: File) -> PyResult<Self> {
        py.detach(|| polyradix::Curve::decode(&data.0)).map(Self::from).or_raise()
    }

    /// The text of a curve file.
    fn to_json(&self) -> String {
        self.inner.to_json()
    }

    /// The standard name, the name that was given, or "custom".
    #[getter]
    fn name(&self) -> &str {
        self.inner.name()
    }

    /// Whether it is one of the named curves. A custom curve is not, even with the name and the numbers of one.
    #[getter]
    fn is_named(&self) -> bool {
        self.inner.is_named()
    }

    /// Whether it is ristretto255 or decaf448, whose elements are written as RFC 9496 encodes them. Their `x` and `y` are
    /// those of an Edwards point that stands for each, which no standard uses.
    #[getter]
    fn is_quotient(&self) -> bool {
        self.inner.is_quotient()
    }

    /// "short-weierstrass", "twisted-edwards" or "binary-weierstrass".
    #[getter]
    fn form(&self) -> &'static str {
        self.inner.parameters().form()
    }

    /// The modulus and the coefficients, under the names that this form's constructor takes.
    #[getter]
    fn parameters<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let parameters = PyDict::new(py);
        for (name, number) in self.inner.parameters().numbers() {
            parameters.set_item(name, integers::from_scalar(py, number)?)?;
        }
        Ok(parameters)
    }

    /// The size of the field, in bits.
    #[getter]
    fn field_bits(&self) -> usize {
        self.inner.field_bits()
    }

    /// The order of the generator, or None if it is not known.
    #[getter]
    fn order<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.inner.order().map(|n| integers::from_scalar(py, &n)).transpose()
    }

    /// The number of points divided by the order, or None if it is not known.
    #[getter]
    fn cofactor<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.inner.cofactor().map(|h| integers::from_scalar(py, &h)).transpose()
    }

    /// The base point. Raises `CurveError` on a custom curve that has none.
    #[getter]
    fn generator(this: &Bound<'_, Self>) -> PyResult<Point> {
        Ok(Point::new(this, this.get().inner.generator().or_raise()?))
    }

    /// The neutral element.
    #[getter]
    fn identity(this: &Bound<'_, Self>) -> Point {
        Point::new(this, this.get().inner.identity())
    }

    /// The point (x, y), with None for a coordinate at infinity. Coordinates outside the field are refused, not
    /// reduced. The point need not lie in the generator's subgroup, except on ristretto255 and decaf448.
    #[pyo3(signature = (x, y))]
    fn point(this: &Bound<'_, Self>, x: Option<Int<'_>>, y: Option<Int<'_>>) -> PyResult<Point> {
        let curve = &this.get().inner;
        let text = |c: &Option<Int<'_>>| c.as_ref().map_or(Ok("infinity".into()), hex);
        let point = match (&x, &y) {
            (Some(x), Some(y)) => curve.point(&x.scalar()?, &y.scalar()?),
            _ => Radix::ByPrefix.parse_coordinates(curve, &text(&x)?, &text(&y)?),
        };
        let point = if curve.is_quotient() { point.and_then(polyradix::Point::into_subgroup) } else { point };
        Ok(Point::new(this, point.or_raise()?))
    }

    /// Reads a point in the curve's standard encoding: SEC 1, compressed or not, RFC 8032, RFC 9496, or a proof system's own.
    ///
    /// Another library's point needs its `layout`, such as "arkworks", since the same bytes can be a different point here.
    #[pyo3(signature = (data, *, layout = None))]
    fn decode_point(this: &Bound<'_, Self>, data: Bytes, layout: Option<&str>) -> PyResult<Point> {
        Ok(Point::new(this, this.get().inner.decode_point_in(&data.0, layouts::named(layout)?).or_raise()?))
    }

    /// The identifier of the suite that `hash_to_curve` follows, such as "P256_XMD:SHA-256_SSWU_RO_". That of
    /// `encode_to_curve` ends in "NU_". Raises `CurveError` on a binary curve.
    #[getter]
    fn hash_suite(&self) -> PyResult<String> {
        self.inner.hash_suite().or_raise()
    }

    /// A point of the subgroup whose logarithm nobody knows, by RFC 9380. `message` is bytes or a binary file. `dst` is the
    /// tag that sets your protocol apart, and must not be empty. Only their lengths show in the time.
    fn hash_to_curve(this: &Bound<'_, Self>, message: &Bound<'_, PyAny>, dst: Bytes) -> PyResult<Point> {
        let (curve, dst) = (&this.get().inner, &*dst.0);
        let result =
            hashed(message, |bytes| curve.hash_to_curve(bytes, dst), |file| curve.hash_reader_to_curve(file, dst));
        Ok(Point::new(this, result?))
    }

    /// The RFC's nonuniform encoding, which reaches only some of the points. Use it only where a protocol names it.
    fn encode_to_curve(this: &Bound<'_, Self>, message: &Bound<'_, PyAny>, dst: Bytes) -> PyResult<Point> {
        let (curve, dst) = (&this.get().inner, &*dst.0);
        let result =
            hashed(message, |bytes| curve.encode_to_curve(bytes, dst), |file| curve.encode_reader_to_curve(file, dst));
        Ok(Point::new(this, result?))
    }

    /// A residue from the same suite, which is the HashToScalar of RFC 9497.
    fn hash_to_scalar(this: &Bound<'_, Self>, message: &Bound<'_, PyAny>, dst: Bytes) -> PyResult<Residue> {
        let (curve, dst) = (&this.get().inner, &*dst.0);
        let result =
            hashed(message, |bytes| curve.hash_to_scalar(bytes, dst), |file| curve.hash_reader_to_scalar(file, dst));
        Ok(Residue::new(this, result?))
    }

    /// An int, or a number of up to 2,048 bytes, modulo the order. Pass a secret as bytes, whose value does not show in the time.
    #[pyo3(signature = (value, byteorder = "big"))]
    fn residue(this: &Bound<'_, Self>, value: &Bound<'_, PyAny>, byteorder: &str) -> PyResult<Residue> {
        Residue::reduced(this, value, byteorder)
    }

    /// The residue that `Residue.to_bytes` writes as these bytes. Another length is refused, and so is a number that is not
    /// below the order.
    #[pyo3(signature = (data, byteorder = "big"))]
    fn decode_residue(this: &Bound<'_, Self>, data: SecretBytes, byteorder: &str) -> PyResult<Residue> {
        Residue::decode(this, data, byteorder)
    }

    /// A uniform residue other than 0, from the system's randomness or from `random` as `SecretKey.generate` takes it.
    #[pyo3(signature = (*, random = None))]
    fn random_residue(this: &Bound<'_, Self>, random: Option<&Bound<'_, PyAny>>) -> PyResult<Residue> {
        let curve = &this.get().inner;
        let inner = match random {
            Some(random) => drawn(random, |source| curve.random_residue_with(source)),
            None => curve.random_residue().or_raise(),
        };
        Ok(Residue::new(this, inner?))
    }

    /// Each kind of method with sensible parameters, in each model that this curve admits, as dicts with the keys
    /// "method" and "model".
    fn methods<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let record = |m: Multiplier| {
            IntoPyDict::into_py_dict([("method", m.method().to_string()), ("model", m.model().to_string())], py)
        };
        let curve = self.inner.clone();
        interruptible(py, move || curve.multipliers())?.into_iter().map(record).collect()
    }

    /// The list of each scalar times its point, in order. Its time reveals every scalar.
    ///
    /// Both are iterables of one length, or one of them is a single int or point for every row. The default point is
    /// the generator. `threads` is by default one for each core. Packed `Scalars` take `Points` or one point, and give `Points`.
    /// With a `layout`, a buffer stands for a packed array in that layout.
    #[pyo3(signature = (scalars, points = None, *, method = None, model = None, layout = None, threads = None))]
    fn mul_batch_vartime<'py>(
        this: &Bound<'py, Self>,
        scalars: &Bound<'py, PyAny>,
        points: Option<Bound<'py, PyAny>>,
        method: Option<&str>,
        model: Option<&str>,
        layout: Option<&str>,
        threads: Option<Int<'py>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (terms, threads) =
            (Terms { scalars: scalars.clone(), points: or_generator(this, points)? }, arguments::threads(threads)?);
        let Terms { scalars, points } = terms.in_layout(this, layout, threads)?;
        let Ok(packed) = scalars.cast::<packed::Scalars>() else {
            return batch::products(this, &scalars, &points, method, model, threads).map(Bound::into_any);
        };
        let multiplier = this.get().multiplier(method, model)?.with_threads(threads);
        Bound::new(this.py(), sum::products(this, &packed.get().0, &points, multiplier)?).map(Bound::into_any)
    }

    /// The list of each secret scalar times its point, in order, in constant time as `k * P` is.
    ///
    /// `points` is an iterable as long as the scalars, or one point for every row, by default the generator. The
    /// scalars are ints or residues, or one `Residue` for every point. With a `layout`, a buffer stands for a packed array
    /// in that layout.
    #[pyo3(signature = (scalars, points = None, *, layout = None, threads = None))]
    fn mul_batch<'py>(
        this: &Bound<'py, Self>,
        scalars: &Bound<'py, PyAny>,
        points: Option<Bound<'py, PyAny>>,
        layout: Option<&str>,
        threads: Option<Int<'py>>,
    ) -> PyResult<Bound<'py, PyList>> {
        let (terms, threads) =
            (Terms { scalars: scalars.clone(), points: or_generator(this, points)? }, arguments::threads(threads)?);
        let Terms { scalars, points } = terms.in_layout(this, layout, threads)?;
        batch::secret_products(this, &scalars, &points, threads)
    }

    /// The sum of each scalar times its point, several times faster than separate products. Its time reveals every
    /// scalar. Both are iterables of one length, and are quickest as packed `Scalars` and `Points`. With a `layout`, a
    /// buffer stands for a packed array in that layout.
    #[pyo3(signature = (scalars, points, *, layout = None, threads = None))]
    fn sum_vartime<'py>(
        this: &Bound<'py, Self>,
        scalars: &Bound<'py, PyAny>,
        points: &Bound<'py, PyAny>,
        layout: Option<&str>,
        threads: Option<Int<'py>>,
    ) -> PyResult<Point> {
        let (terms, threads) =
            (Terms { scalars: scalars.clone(), points: points.clone() }, arguments::threads(threads)?);
        let Terms { scalars, points } = terms.in_layout(this, layout, threads)?;
        sum::sum(this, &scalars, &points, threads)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.inner == other.inner
    }

    fn __hash__(&self) -> u64 {
        point::hash(&self.inner.parameters())
    }

    fn __repr__(&self) -> String {
        format!("<Curve {}: {}, {} bits>", self.name(), self.form(), self.field_bits())
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        crate::reduce(this)
    }
}
