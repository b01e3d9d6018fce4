//! The columns of a table, each stored as an array in Arrow's memory layout.

use std::io;

use arrow_buffer::{BooleanBuffer, Buffer, NullBuffer};
use arrow_data::{ArrayData, ffi::FFI_ArrowArray};
use arrow_schema::{DataType, ffi::FFI_ArrowSchema};
use pyo3::{
    IntoPyObjectExt,
    prelude::*,
    types::{PyByteArray, PyCapsule, PyIterator, PyList, PyRange, PyType},
};
use tiltgraph::{Value, ValueKind};

use crate::{
    errors::{Fallible, invalid, no_memory},
    work::python_text,
};

/// The number of distinct texts for which `tolist` reuses one Python object. That is enough for a
/// column of moves or effects, which repeats a few texts many times.
const SHARED_TEXTS: usize = 12;

/// The Arrow types that a column can have.
const KINDS: [DataType; 5] =
    [DataType::Boolean, DataType::Int64, DataType::UInt64, DataType::Float64, DataType::LargeUtf8];

pub type Columns = Vec<(&'static str, Column)>;

/// The arguments of `Column::new`.
type Arguments<'py> = (String, Bound<'py, PyList>);

struct ColumnBuilder {
    kind: DataType,
    /// A 0, followed by a word for each row: the bits of its number or flag, or the offset in
    /// `text` at which its text ends. For a text column, these are exactly Arrow's offsets.
    words: Vec<u64>,
    text: Vec<u8>,
    is_present: Vec<bool>,
}

pub struct TableBuilder(Vec<(&'static str, ColumnBuilder)>);

impl TableBuilder {
    /// Starts a table whose columns have these names and types.
    pub fn new(header: Vec<&'static str>, kinds: Vec<ValueKind>) -> Self {
        let column = |kind| {
            ColumnBuilder::new(match kind {
                ValueKind::Flag => DataType::Boolean,
                ValueKind::Integer => DataType::Int64,
                ValueKind::LargeCount => DataType::UInt64,
                ValueKind::Fraction => DataType::Float64,
                _ => DataType::LargeUtf8,
            })
        };
        Self(header.into_iter().zip(kinds.into_iter().map(column)).collect())
    }

    pub fn push(&mut self, row: &[Value]) -> io::Result<()> {
        self.0.iter_mut().zip(row).try_for_each(|((_, column), value)| column.push(value))
    }

    pub fn finish(self) -> io::Result<Columns> {
        self.0.into_iter().map(|(name, column)| Ok((name, column.finish()?))).collect()
    }
}

impl ColumnBuilder {
    fn new(kind: DataType) -> Self {
        Self { kind, words: vec![0], text: Vec::new(), is_present: Vec::new() }
    }

    fn push(&mut self, value: &Value) -> io::Result<()> {
        let word = match value {
            &Value::Flag(flag) => Some(flag.into()),
            &Value::Count(count) => Some(count),
            Value::Change(change) => Some(change.cast_unsigned()),
            Value::Fraction(fraction) => Some(fraction.to_bits()),
            Value::Text(text) => {
                self.text.try_reserve(text.len()).map_err(no_memory)?;
                self.text.extend(text.as_bytes());
                Some(self.text.len() as u64)
            }
            _ => None,
        };
        self.words
            .try_reserve(1)
            .and_then(|()| self.is_present.try_reserve(1))
            .map_err(no_memory)?;
        self.words.push(word.unwrap_or(self.text.len() as u64));
        self.is_present.push(word.is_some());
        Ok(())
    }

    fn finish(self) -> io::Result<Column> {
        let kind = self.kind;
        let buffers = match kind {
            DataType::LargeUtf8 => vec![Buffer::from_vec(self.words), Buffer::from_vec(self.text)],
            DataType::Boolean => vec![
                BooleanBuffer::from_iter(self.words[1..].iter().map(|&word| word == 1))
                    .into_inner(),
            ],
            _ => vec![Buffer::from_vec(self.words).slice(size_of::<u64>())],
        };
        let builder = ArrayData::builder(kind).len(self.is_present.len()).buffers(buffers);
        builder
            .nulls(Some(NullBuffer::from(self.is_present)))
            .build()
            .map(Column)
            .map_err(io::Error::other)
    }
}

/// One column of a table. It is a sequence, and pandas, polars, NumPy and Arrow can also take it as
/// a whole array.
#[pyclass(frozen, sequence, module = "tiltgraph")]
pub struct Column(ArrayData);

impl Column {
    fn text(&self, row: usize) -> &[u8] {
        let ends: &[i64] = self.0.buffer(0);
        &self.0.buffers()[1][ends[row] as usize..ends[row + 1] as usize]
    }

    fn item(&self, py: Python, row: usize) -> PyResult<Py<PyAny>> {
        let data = &self.0;
        match data.data_type() {
            _ if data.is_null(row) => Ok(py.None()),
            DataType::Boolean => {
                arrow_buffer::bit_util::get_bit(&data.buffers()[0], row).into_py_any(py)
            }
            DataType::Int64 => data.buffer::<i64>(0)[row].into_py_any(py),
            DataType::UInt64 => data.buffer::<u64>(0)[row].into_py_any(py),
            DataType::Float64 => data.buffer::<f64>(0)[row].into_py_any(py),
            _ => python_text(py, &String::from_utf8_lossy(self.text(row)))?.into_py_any(py),
        }
    }

    /// Returns the column as a NumPy array of the type that `pandas.read_csv` would choose. For
    /// example, a column of integers with an absent value becomes a column of floats.
    fn to_numpy<'py>(&self, numpy: &Bound<'py, PyModule>) -> PyResult<Bound<'py, PyAny>> {
        let (py, data) = (numpy.py(), &self.0);
        let array = |bytes: &[u8], kind: &str| {
            let copy = PyByteArray::new_with(py, bytes.len(), |copy| {
                copy.copy_from_slice(bytes);
                Ok(())
            });
            numpy.call_method1("frombuffer", (copy?, kind))
        };
        let flags = |bits: &[u8]| {
            let bytes = numpy.call_method1(
                "unpackbits",
                (array(bits, "uint8")?, py.None(), data.len(), "little"),
            )?;
            bytes.call_method1("view", ("bool",))
        };
        let fits_i64 = || data.buffer::<i64>(0).iter().all(|&count| count >= 0);
        let kind = match data.data_type() {
            _ if !data.is_empty() && data.null_count() == data.len() => {
                return numpy.call_method1("full", (data.len(), f64::NAN));
            }
            DataType::Int64 => "int64",
            DataType::UInt64 if fits_i64() => "int64",
            DataType::UInt64 => "uint64",
            DataType::Float64 => "float64",
            DataType::Boolean if data.null_count() == 0 => return flags(&data.buffers()[0]),
            _ => return numpy.call_method1("array", (self.tolist(py)?, "object")),
        };
        let numbers = array(&data.buffers()[0], kind)?;
        match data.nulls() {
            Some(nulls) => {
                numpy.call_method1("where", (flags(nulls.validity())?, numbers, f64::NAN))
            }
            None => Ok(numbers),
        }
    }
}

#[pymethods]
impl Column {
    /// Makes a column of `values` whose Arrow type is `kind`, such as `Int64`. Unpickling calls
    /// this.
    #[new]
    fn new(kind: &str, values: &Bound<PyAny>) -> Fallible<Self> {
        let kind = KINDS.into_iter().find(|known| known.to_string() == kind);
        let kind = kind.ok_or_else(|| invalid("a column cannot have that type".to_owned()))?;
        let mut column = ColumnBuilder::new(kind);
        for item in values.try_iter()? {
            let item = item?;
            column.push(&match column.kind {
                _ if item.is_none() => Value::Absent,
                DataType::Boolean => Value::Flag(item.extract()?),
                DataType::Int64 => Value::Change(item.extract()?),
                DataType::UInt64 => Value::Count(item.extract()?),
                DataType::Float64 => Value::Fraction(item.extract()?),
                _ => Value::Text(item.extract()?),
            })?;
        }
        Ok(column.finish()?)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, Arguments<'py>)> {
        Ok((py.get_type::<Self>(), (self.0.data_type().to_string(), self.tolist(py)?)))
    }

    /// Returns the values as a list, with `None` for each absent value.
    fn tolist<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let (list, mut shared) = (PyList::empty(py), Vec::<(&[u8], Py<PyAny>)>::new());
        let is_text = *self.0.data_type() == DataType::LargeUtf8;
        for row in 0..self.0.len() {
            let text = (is_text && self.0.is_valid(row)).then(|| self.text(row));
            if let Some((_, item)) = shared.iter().find(|(known, _)| Some(*known) == text) {
                list.append(item)?;
                continue;
            }
            let item = self.item(py, row)?;
            list.append(&item)?;
            shared.extend(text.filter(|_| shared.len() < SHARED_TEXTS).map(|text| (text, item)));
        }
        Ok(list)
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn __getitem__(&self, py: Python, index: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        // Indexing a range applies Python's own rules for negative indices and slices.
        let rows = PyRange::new(py, 0, self.0.len() as isize)?.get_item(index)?;
        match rows.extract() {
            Ok(row) => self.item(py, row),
            Err(_) => {
                let items = rows.try_iter()?.map(|row| self.item(py, row?.extract()?));
                items.collect::<PyResult<Vec<_>>>()?.into_py_any(py)
            }
        }
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.tolist(py)?.try_iter()
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let first: Vec<_> =
            (0..self.0.len().min(5)).map(|row| self.item(py, row)).collect::<PyResult<_>>()?;
        Ok(format!("<Column of {} values, from {}>", self.0.len(), PyList::new(py, first)?))
    }

    #[pyo3(signature = (dtype = None, copy = None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> Fallible<Bound<'py, PyAny>> {
        if copy == Some(false) {
            return Err(invalid("a column cannot be had without a copy".to_owned()));
        }
        let numpy = py.import("numpy")?;
        Ok(numpy.call_method1("asarray", (self.to_numpy(&numpy)?, dtype))?)
    }

    /// Exports the column to Arrow. `requested_schema` is ignored, as Arrow's protocol allows.
    #[pyo3(signature = (requested_schema = None))]
    fn __arrow_c_array__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<Bound<PyAny>>,
    ) -> Fallible<(Bound<'py, PyCapsule>, Bound<'py, PyCapsule>)> {
        drop(requested_schema);
        let schema = FFI_ArrowSchema::try_from(self.0.data_type()).map_err(io::Error::other)?;
        let array = FFI_ArrowArray::new(&self.0);
        Ok((
            PyCapsule::new_with_value(py, schema, c"arrow_schema")?,
            PyCapsule::new_with_value(py, array, c"arrow_array")?,
        ))
    }
}
