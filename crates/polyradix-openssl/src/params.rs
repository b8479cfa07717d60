//! Reading and writing `OSSL_PARAM`. Numbers have the CPU's byte order there, and are big-endian here.

use crate::abi::{self, Callback, Param};
use crate::host::{Outcome, refuse};
use polyradix::text::quoted;
use std::ffi::{CStr, c_void};
use zeroize::Zeroizing;

pub enum Value {
    Integer(i32),
    /// It keeps its leading zeros, so that its length says nothing of a secret.
    Number(Zeroizing<Vec<u8>>),
    Text(&'static str),
    Static(&'static CStr),
    Octets(Zeroizing<Vec<u8>>),
}

impl Value {
    pub fn number(bytes: Vec<u8>) -> Self {
        Self::Number(bytes.into())
    }

    pub fn octets(bytes: Vec<u8>) -> Self {
        Self::Octets(bytes.into())
    }

    pub fn size(size: usize) -> Self {
        Self::Integer(size.try_into().unwrap_or(i32::MAX))
    }
}

/// From big-endian to the CPU's order, or back.
fn reorder(bytes: &mut [u8]) {
    if cfg!(target_endian = "little") {
        bytes.reverse();
    }
}

/// One parameter that a caller has given.
#[derive(Clone, Copy)]
pub struct Given<'p> {
    pub name: &'p str,
    param: &'p Param,
}

unsafe fn name_of<'p>(param: &Param) -> &'p str {
    // SAFETY: see the crate's contract, here and below.
    unsafe { CStr::from_ptr(param.key) }.to_str().unwrap_or("?")
}

/// The parameters of a list, which may be null.
pub unsafe fn given<'p>(list: *const Param) -> impl Iterator<Item = Given<'p>> + Clone {
    // SAFETY: as above.
    let params = (0..).map_while(move |i| (!list.is_null()).then(|| unsafe { &*list.add(i) }));
    // SAFETY: as above.
    params.take_while(|param| !param.key.is_null()).map(|param| Given { name: unsafe { name_of(param) }, param })
}

impl<'p> Given<'p> {
    fn data(self, kinds: [std::ffi::c_uint; 2]) -> Outcome<&'p [u8]> {
        let &Param { data_type, data, data_size, .. } = self.param;
        if !kinds.contains(&data_type) {
            return refuse(format!("the parameter {} has the wrong type", quoted(self.name)));
        }
        let is_pointer = [Param::TEXT_POINTER, Param::OCTETS_POINTER].contains(&data_type) && !data.is_null();
        // SAFETY: as above.
        Ok(unsafe { abi::bytes(if is_pointer { data.cast::<*const u8>().read() } else { data.cast() }, data_size) })
    }

    pub fn octets(self) -> Outcome<&'p [u8]> {
        self.data([Param::OCTETS, Param::OCTETS_POINTER])
    }

    pub fn text(self) -> Outcome<&'p str> {
        let bytes = self.data([Param::TEXT, Param::TEXT_POINTER])?;
        str::from_utf8(bytes.split(|&byte| byte == 0).next().unwrap_or_default()).or_else(|_| self.unsupported_value())
    }

    pub fn number(self) -> Outcome<Zeroizing<Vec<u8>>> {
        let mut bytes = Zeroizing::new(self.data([Param::UNSIGNED; 2])?.to_vec());
        reorder(&mut bytes);
        Ok(bytes)
    }

    pub fn integer(self) -> Outcome<i32> {
        let mut bytes = self.data([Param::INTEGER, Param::UNSIGNED])?.to_vec();
        reorder(&mut bytes);
        let is_negative = self.param.data_type == Param::INTEGER && bytes.first().is_some_and(|&top| top >= 0x80);
        let value =
            bytes.iter().try_fold(-i32::from(is_negative), |sum, &byte| sum.checked_mul(256)?.checked_add(byte.into()));
        value.map_or_else(|| self.unsupported_value(), Ok)
    }

    /// The one of `words` that it spells, in any letter case.
    pub fn among(self, words: &[&'static str]) -> Outcome<&'static str> {
        let text = self.text()?;
        words
            .iter()
            .find(|word| word.eq_ignore_ascii_case(text))
            .map_or_else(|| self.unsupported_value(), |&word| Ok(word))
    }

    /// Whether it is a public value that we have.
    pub fn equals(self, value: &Value) -> Outcome<bool> {
        let significant = |bytes: &[u8]| bytes.iter().copied().skip_while(|&byte| byte == 0).collect::<Vec<_>>();
        Ok(match value {
            Value::Integer(own) => self.integer()? == *own,
            Value::Number(own) => significant(&self.number()?) == significant(own),
            Value::Text(own) => self.text()?.eq_ignore_ascii_case(own),
            Value::Static(own) => self.text()?.as_bytes() == own.to_bytes(),
            Value::Octets(own) => self.octets()? == &own[..],
        })
    }

    pub fn unsupported<T>(self) -> Outcome<T> {
        refuse(format!("the parameter {} is not supported", quoted(self.name)))
    }

    pub fn unsupported_value<T>(self) -> Outcome<T> {
        refuse(format!("the parameter {} has a value that is not supported", quoted(self.name)))
    }
}

/// The bytes of `value` for a parameter of this type and size. A number fills all of that.
fn encoded(value: &Value, &Param { data_type, data, data_size, .. }: &Param) -> Option<Zeroizing<Vec<u8>>> {
    let widened = |bytes: &[u8], fill: u8| {
        let (excess, bytes) = bytes.split_at(if data.is_null() { 0 } else { bytes.len().saturating_sub(data_size) });
        let mut all = Zeroizing::new(vec![fill; data_size.max(bytes.len())]);
        let start = all.len() - bytes.len();
        all[start..].copy_from_slice(bytes);
        reorder(&mut all);
        (excess.iter().fold(0, |bits, byte| bits | (byte ^ fill)) == 0).then_some(all)
    };
    match (value, data_type) {
        (Value::Integer(n @ 0..), Param::INTEGER | Param::UNSIGNED) => widened(&n.to_be_bytes(), 0),
        (Value::Integer(n), Param::INTEGER) => widened(&n.to_be_bytes(), 0xff),
        // With too little room, the caller is told how much it takes.
        (Value::Number(bytes), Param::UNSIGNED | Param::INTEGER) => widened(bytes, 0).or(Some(bytes.clone())),
        (Value::Text(text), Param::TEXT) => Some(text.as_bytes().to_vec().into()),
        (Value::Static(text), Param::TEXT) => Some(text.to_bytes().to_vec().into()),
        (Value::Octets(bytes), Param::OCTETS) => Some(bytes.clone()),
        _ => None,
    }
}

unsafe fn write(param: &mut Param, name: &str, value: &Value) -> Outcome {
    if let (Value::Static(text), Param::TEXT_POINTER) = (value, param.data_type) {
        param.return_size = text.count_bytes();
        if !param.data.is_null() {
            // SAFETY: as above.
            unsafe { param.data.cast::<*const std::ffi::c_char>().write(text.as_ptr()) };
        }
        return Ok(());
    }
    let Some(bytes) = encoded(value, param) else { return refuse(format!("the parameter {name} has another type")) };
    param.return_size = bytes.len();
    if param.data.is_null() {
        return Ok(());
    }
    if bytes.len() > param.data_size {
        return refuse(format!("the parameter {name} has {} bytes, and its buffer {}", bytes.len(), param.data_size));
    }
    // SAFETY: there is room.
    unsafe {
        param.data.cast::<u8>().copy_from(bytes.as_ptr(), bytes.len());
        if param.data_type == Param::TEXT && bytes.len() < param.data_size {
            param.data.cast::<u8>().add(bytes.len()).write(0);
        }
    }
    Ok(())
}

/// Fills each parameter for which there is a `value`. The others stay marked as unanswered.
pub unsafe fn answer(list: *mut Param, value: impl Fn(&str) -> Outcome<Option<Value>>) -> Outcome {
    // SAFETY: as above.
    unsafe {
        for i in 0..given(list).count() {
            let name = name_of(&*list.add(i));
            match value(name)? {
                Some(found) => write(&mut *list.add(i), name, &found)?,
                None => continue,
            }
        }
    }
    Ok(())
}

/// Parameters to pass to a callback.
pub struct List(Vec<(&'static CStr, Value)>);

impl List {
    pub fn new(values: Vec<(&'static CStr, Value)>) -> Self {
        Self(values)
    }

    /// Whether the callback took them.
    pub unsafe fn pass(&self, take: Callback, argument: *mut c_void) -> bool {
        let (mut params, mut buffers) = (Vec::new(), Vec::new());
        for (name, value) in &self.0 {
            let kind = match value {
                Value::Integer(_) => Param::INTEGER,
                Value::Number(_) => Param::UNSIGNED,
                Value::Text(_) | Value::Static(_) => Param::TEXT,
                Value::Octets(_) => Param::OCTETS,
            };
            let param = Param::empty(name.as_ptr(), kind);
            let mut bytes = encoded(value, &param).expect("the type is its own");
            let data_size = bytes.len();
            // OpenSSL reads a text up to its final 0, which its size leaves out.
            bytes.extend((kind == Param::TEXT).then_some(0));
            params.push(Param { data: bytes.as_mut_ptr().cast(), data_size, ..param });
            buffers.push(bytes);
        }
        params.push(Param::END);
        // SAFETY: as above.
        unsafe { take(params.as_ptr(), argument) != 0 }
    }
}
