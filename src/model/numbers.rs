use super::parameter::Parameter;

/// A part of a terrain whose numbers can be listed. The XML, the inspector and rescaling all go
/// through this list, so a number that is added to [`with_numbers`] reaches each of them.
pub trait Numbers {
    fn numbers(&self) -> impl Iterator<Item = (&'static Parameter, f64)>;

    fn numbers_mut(&mut self) -> impl Iterator<Item = (&'static Parameter, &mut f64)>;
}

/// Declares a struct with its [`Numbers`] and its `Default`. Each number names its [`Parameter`], in
/// the order that the XML writes them. Other fields follow a semicolon.
macro_rules! with_numbers {
    (
        $(#[$doc:meta])*
        pub struct $name:ident {
            $($(#[$number_doc:meta])* $number:ident: $parameter:ident),+;
            $($(#[$field_doc:meta])* $field:ident: $type:ty,)*
        }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $($(#[$number_doc])* pub $number: f64,)+
            $($(#[$field_doc])* pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self {
                    $($number: parameter::$parameter.default,)+
                    $($field: Default::default(),)*
                }
            }
        }

        impl Numbers for $name {
            fn numbers(&self) -> impl Iterator<Item = (&'static Parameter, f64)> {
                [$((&parameter::$parameter, self.$number)),+].into_iter()
            }

            fn numbers_mut(&mut self) -> impl Iterator<Item = (&'static Parameter, &mut f64)> {
                [$((&parameter::$parameter, &mut self.$number)),+].into_iter()
            }
        }
    };
}
pub(super) use with_numbers;
