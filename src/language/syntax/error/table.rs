//! Declaring a kind of error beside its wording.

/// An enum, and a method `at` that turns a variant and a span into a report.
///
/// Each variant has a code, a message, a label, and perhaps help and fixes. These can use its fields,
/// the span, and the span's text in backticks, under the two names between the bars:
///
/// ```text
/// errors! {
///     NumberError, |span, found| {
///         Signed => BadNumber: "{found} has a sign",
///             label "numbers take no sign",
///             fixes [without_sign(span)];
///     }
/// }
/// ```
///
/// The message must make sense alone. The label adds to it, most often by saying what to do.
macro_rules! errors {
    ($name:ident $(<$life:lifetime>)?, |$span:ident, $found:ident| {$(
        $(#[$doc:meta])*
        $variant:ident $(($($field:ident: $kind:ty),*))? => $code:ident: $message:literal,
            label $label:literal $(, help $help:literal)? $(, fixes $fixes:expr)?;
    )*}) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(crate) enum $name $(<$life>)? {
            $($(#[$doc])* $variant $(($($kind),*))?,)*
        }

        impl $(<$life>)? $name $(<$life>)? {
            pub fn at(self, $span: &Span) -> Diagnostic {
                let $found = $span.quoted();
                match self {$(
                    Self::$variant $(($($field),*))? => Diagnostic::new(Code::$code, format!($message))
                        .at($span, format!($label))
                        $(.with_help(format!($help)))?
                        $(.with_fixes($fixes))?,
                )*}
            }
        }
    };
}
pub(super) use errors;
