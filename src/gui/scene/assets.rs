//! Makes the materials and models that the view needs on another thread, and again when one of the user's files changes.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};

use glam::Vec3;
use image::imageops::{FilterType, resize};
use image::{Rgba, RgbaImage};
use rayon::prelude::*;

use crate::art::impostor::Impostor;
use crate::art::{Form, MaterialPictures, Part, Prop, mipmaps};
use crate::files::{MaterialSource, Stamp, Warning, Watch, user_model};
use crate::model::{Description, MaterialArt, Materials, NameKey, ObjectKind, ProxyShape};

/// A picture and its ever smaller copies.
pub type Mipmaps = Vec<RgbaImage>;

#[derive(Default)]
pub struct Assets {
    /// In the order of the tiles' weights.
    pub materials: Vec<(MaterialSource, Arc<Coat>)>,
    /// The first is the figure of a person.
    pub models: Vec<Arc<Model>>,
    /// The models that each kind of object picks from.
    pub kinds: HashMap<(NameKey, ProxyShape), Vec<usize>>,
    pub warnings: Vec<Warning>,
}

/// A material's pictures, packed for the GPU.
pub struct Coat {
    /// Albedo and height; and the normal's x and y, and roughness.
    pub pictures: [Mipmaps; 2],
    /// From 0 to 255.
    pub mean: Vec3,
    pub has_own_albedo: bool,
    warnings: Vec<Warning>,
}

pub struct Model {
    pub fine: Prop,
    /// A user's model has none.
    pub coarse: Option<Prop>,
    /// For each part.
    pub pictures: Vec<Mipmaps>,
    pub impostor: [Mipmaps; 2],
    pub sphere: [f32; 2],
    warnings: Vec<Warning>,
}

#[derive(Clone, PartialEq)]
struct Order {
    materials: Vec<MaterialSource>,
    kinds: Vec<ObjectKind>,
    side: u32,
}

/// Orders go out, and come back with what was made for them.
type Line = (mpsc::Sender<Order>, mpsc::Receiver<(Order, Assets)>);
/// Values, each with all that it was made from.
type Kept<K, V> = Vec<(K, Arc<V>)>;

/// The thread ends when this is dropped.
#[derive(Default)]
pub struct AssetLoader {
    pub newest: Arc<Assets>,
    /// The last order, and what it was made from.
    ordered: Option<(Order, Arc<Description>)>,
    thread: Option<Line>,
    is_waiting: bool,
}

impl AssetLoader {
    /// `side` is that of the materials' pictures.
    pub fn order(&mut self, ctx: &egui::Context, description: &Arc<Description>, side: u32) {
        if self
            .ordered
            .as_ref()
            .is_some_and(|(order, of)| Arc::ptr_eq(of, description) && order.side == side)
        {
            return;
        }
        let materials = MaterialSource::all(
            description,
            &Materials::of(description, Materials::MOST_SHOWN),
        );
        // The view tints them itself.
        let materials = materials.into_iter().map(|source| MaterialSource {
            colour: None,
            ..source
        });
        let order = Order {
            materials: materials.collect(),
            kinds: description.object_kinds(),
            side,
        };
        if self.ordered.as_ref().is_none_or(|(old, _)| *old != order) {
            let (orders, _) = self.thread.get_or_insert_with(|| spawn(ctx.clone()));
            self.is_waiting = orders.send(order.clone()).is_ok();
        }
        self.ordered = Some((order, description.clone()));
    }

    /// Takes what has been made, and returns the warnings that are new with it, and those that have ended.
    pub fn collect(&mut self) -> [Vec<Warning>; 2] {
        let before = self.newest.clone();
        while let Some((_, results)) = &self.thread {
            match results.try_recv() {
                Ok((order, assets)) => {
                    self.is_waiting = self
                        .ordered
                        .as_ref()
                        .is_some_and(|(last, _)| *last != order);
                    self.newest = Arc::new(assets);
                }
                Err(mpsc::TryRecvError::Empty) => break,
                Err(mpsc::TryRecvError::Disconnected) => {
                    (self.thread, self.is_waiting) = (None, false);
                }
            }
        }
        [(&self.newest, &before), (&before, &self.newest)].map(|(own, other)| {
            let warnings = own.warnings.iter();
            warnings
                .filter(|warning| !other.warnings.contains(warning))
                .cloned()
                .collect()
        })
    }

    pub fn is_settled(&self) -> bool {
        !self.is_waiting
    }
}

fn spawn(ctx: egui::Context) -> Line {
    let ((orders, inbox), (outbox, results)) = (mpsc::channel::<Order>(), mpsc::channel());
    std::thread::spawn(move || {
        let (mut workshop, Ok(mut order)) = (Workshop::default(), inbox.recv()) else {
            return;
        };
        loop {
            order = inbox.try_iter().last().unwrap_or(order);
            let made_from = order.stamps();
            if outbox.send((order.clone(), workshop.make(&order))).is_err() {
                return;
            }
            ctx.request_repaint();
            let mut last = made_from.clone();
            order = loop {
                match inbox.recv_timeout(Watch::PAUSE) {
                    Ok(new) => break new,
                    Err(RecvTimeoutError::Disconnected) => return,
                    // A file is read once it has stopped changing.
                    Err(RecvTimeoutError::Timeout)
                        if std::mem::replace(&mut last, order.stamps()) == last
                            && last != made_from =>
                    {
                        break order;
                    }
                    Err(RecvTimeoutError::Timeout) => {}
                }
            };
        }
    });
    (orders, results)
}

impl Order {
    fn stamps(&self) -> Vec<Stamp> {
        let pictures = self
            .materials
            .iter()
            .flat_map(|source| source.art.pictures.values());
        stamps(pictures.chain(self.kinds.iter().map(|kind| &kind.model)))
    }
}

fn stamps<'a>(paths: impl IntoIterator<Item = &'a Option<PathBuf>>) -> Vec<Stamp> {
    paths
        .into_iter()
        .flatten()
        .map(|path| Stamp::of(path))
        .collect()
}

/// Keeps what the last order used.
#[derive(Default)]
struct Workshop {
    coats: Kept<(MaterialSource, u32, Vec<Stamp>), Coat>,
    models: Kept<(Form, Option<PathBuf>, Vec<Stamp>), Model>,
}

impl Workshop {
    fn make(&mut self, order: &Order) -> Assets {
        let coats = order.materials.iter().map(|source| {
            let art = MaterialArt {
                pictures: source.art.pictures.clone(),
                ..MaterialArt::default()
            };
            (
                MaterialSource {
                    art,
                    ..source.clone()
                },
                order.side,
                stamps(source.art.pictures.values()),
            )
        });
        renew(&mut self.coats, coats.collect(), |(source, side, _)| {
            Coat::new(source, *side)
        });

        let (mut models, mut kinds) = (vec![(Form::Person, None, Vec::new())], HashMap::new());
        for kind in &order.kinds {
            let forms = Form::of(kind.shape, &kind.name);
            let forms = if kind.model.is_some() {
                &forms[..1]
            } else {
                forms
            };
            let index = |form: &Form| {
                // Kinds that share a file share its stand-in too, which bounds the number of models.
                let known = models.iter().position(|(own, path, _)| {
                    *path == kind.model && (own == form || path.is_some())
                });
                known.unwrap_or_else(|| {
                    models.push((*form, kind.model.clone(), stamps([&kind.model])));
                    models.len() - 1
                })
            };
            kinds.insert(
                (NameKey::of(&kind.name), kind.shape),
                forms.iter().map(index).collect(),
            );
        }
        renew(&mut self.models, models, |(form, path, _)| {
            Model::new(*form, path.as_deref())
        });

        let (coats, models) = (
            self.coats.iter().map(|(_, coat)| coat),
            self.models.iter().map(|(_, model)| model),
        );
        let warnings = coats
            .clone()
            .flat_map(|coat| &coat.warnings)
            .chain(models.clone().flat_map(|model| &model.warnings));
        Assets {
            warnings: warnings.cloned().collect(),
            materials: order
                .materials
                .iter()
                .cloned()
                .zip(coats.cloned())
                .collect(),
            models: models.cloned().collect(),
            kinds,
        }
    }
}

/// Leaves a value for each of `keys` in `kept`, and makes only those that it lacked.
fn renew<K: PartialEq + Send + Sync, V: Send + Sync>(
    kept: &mut Kept<K, V>,
    keys: Vec<K>,
    make: impl Fn(&K) -> V + Sync,
) {
    let entry = |key: K| {
        let old = kept.iter().find(|(old, _)| *old == key);
        let value = old.map_or_else(|| Arc::new(make(&key)), |(_, value)| value.clone());
        (key, value)
    };
    *kept = keys.into_par_iter().map(entry).collect();
}

impl Coat {
    fn new(source: &MaterialSource, side: u32) -> Self {
        fn fitted<P: image::Pixel<Subpixel = u8> + 'static>(
            picture: &image::ImageBuffer<P, Vec<u8>>,
            side: u32,
        ) -> image::ImageBuffer<P, Vec<u8>> {
            resize(picture, side, side, FilterType::Triangle)
        }
        let mut warnings = Vec::new();
        let (pictures, has_own_albedo) = source.pictures(side, &mut warnings);
        let MaterialPictures {
            albedo,
            normal,
            roughness,
            height,
        } = &pictures;
        let (albedo, normal, roughness, height) = (
            fitted(albedo, side),
            fitted(normal, side),
            fitted(roughness, side),
            fitted(height, side),
        );
        let colours = RgbaImage::from_fn(side, side, |x, y| {
            let [red, green, blue] = albedo[(x, y)].0;
            Rgba([red, green, blue, height[(x, y)][0]])
        });
        let shapes = RgbaImage::from_fn(side, side, |x, y| {
            Rgba([
                normal[(x, y)][0],
                normal[(x, y)][1],
                roughness[(x, y)][0],
                255,
            ])
        });
        Self {
            pictures: [colours, shapes].map(mipmaps::plain),
            mean: pictures.mean_colour(),
            has_own_albedo,
            warnings,
        }
    }
}

impl Model {
    fn new(form: Form, path: Option<&Path>) -> Self {
        let mut warnings = Vec::new();
        let (fine, coarse) = match path.and_then(|path| user_model(path, &mut warnings)) {
            Some((mut prop, _)) => {
                for part in &mut prop.parts {
                    part.is_foliage &= form.is_plant();
                }
                (prop, None)
            }
            None => (form.fine(), Some(form.coarse())),
        };
        let Impostor { colours, normals } = Impostor::of(&fine);
        let mut impostor = [mipmaps::cut_out(colours), mipmaps::plain(normals)];
        // Smaller copies would mix neighbouring views.
        for levels in &mut impostor {
            levels.truncate(5);
        }
        Self {
            pictures: fine.parts.iter().map(mipmaps_of).collect(),
            impostor,
            sphere: fine.sphere(),
            fine,
            coarse,
            warnings,
        }
    }
}

pub fn mipmaps_of(part: &Part) -> Mipmaps {
    let picture = RgbaImage::clone(&part.picture);
    if part.is_cut_out() {
        mipmaps::cut_out(picture)
    } else {
        mipmaps::plain(picture)
    }
}
